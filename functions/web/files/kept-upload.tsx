import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api, isRefusal } from "../api/index.ts";
import { useTexts } from "../language/index.ts";
import { Notice } from "../ui/index.ts";
import { texts } from "./texts.ts";

/** Kept input names an upload by its id. It can outlast that upload, which expires and ends with its session. */
export function useUploadState(id: string | undefined): "none" | "unknown" | "there" | "gone" {
  const { isPending, error } = useQuery({
    queryKey: ["kept upload", id],
    queryFn: ({ signal }) => api("GET /files/:id", { params: { id: id ?? "" }, signal }),
    enabled: id !== undefined,
    staleTime: Infinity,
    gcTime: 0,
  });
  if (id === undefined) return "none";
  if (isPending) return "unknown";
  return isRefusal(error) ? "gone" : "there";
}

export function ChooseAgain({ fileName }: { fileName: string }): ReactNode {
  return <Notice tone="warning" title={useTexts(texts).chooseAgain(fileName)} />;
}
