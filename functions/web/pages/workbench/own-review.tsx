import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { BodyOf } from "../../../../shared/contracts/app/route-shapes.ts";
import { api } from "../../api/index.ts";
import { Loaded } from "../../ui/index.ts";
import { ReviewedItems } from "../proposals/items/items-review.tsx";

interface OwnReviewProps {
  /** The version that is shown as the original. */
  of: { type: string; id: number };
  against: BodyOf<"POST /workbench/:type/:id/reviews">;
}

/** The review that a proposal gets, for a person's own change or for two stored versions. */
export function OwnReview({ of, against }: OwnReviewProps): ReactNode {
  const [createdAt] = useState(() => new Date().toISOString());
  const query = useQuery({
    queryKey: ["own review", of, against],
    queryFn: () => api("POST /workbench/:type/:id/reviews", { params: of, body: against }),
    staleTime: Infinity,
    gcTime: 0,
  });
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
    <div className="items-review own-review" tabIndex={0}>
      <Loaded query={query}>
        {({ id }) => <ReviewedItems key={id} proposal={{ id, createdAt, status: "pending" }} />}
      </Loaded>
    </div>
  );
}
