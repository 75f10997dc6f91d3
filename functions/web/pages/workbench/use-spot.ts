import { useQuery } from "@tanstack/react-query";
import type { Passage } from "../../../../shared/contracts/findings.ts";
import type { ChangedPage } from "../../../../shared/contracts/page-diff.ts";
import { api } from "../../api/index.ts";
import { readEnded } from "../configuration/read-ended.ts";

export interface Spot {
  /** Where the passage is on each page that has it. It is undefined while that is being worked out. */
  pages: Pick<ChangedPage, "page" | "regions">[] | undefined;
  error: Error | null;
}

/** Finds a passage of the template on the pages of a rendering. */
export function useSpot(renderId: string, passage: Passage | undefined): Spot {
  const { data, error } = useQuery({
    queryKey: ["spot", renderId, passage],
    async queryFn({ signal }) {
      if (!passage) return [];
      const { renderId: id } = await api("POST /workbench/shaded-renderings", { body: { renderId, passage } });
      await readEnded(id, signal);
      return (await api("GET /test-renderings/:id/diff/:beforeId", { params: { id, beforeId: renderId } }))
        .changedPages;
    },
    enabled: renderId !== "",
    staleTime: Infinity,
    gcTime: 0,
  });
  return { pages: data, error };
}
