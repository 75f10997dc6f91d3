import type { Said } from "./said.ts";

/** A PDF that goes behind or after a document's pages. */
export interface AddedPdf {
  /** What messages call it, such as "the PDF terms". */
  name: Said;
  bytes: Uint8Array;
  /** It is configuration and no customer's, so what is made of it may be kept for the next document. */
  isStored: boolean;
}

export interface Stationery {
  first: AddedPdf;
  /** Left out, later pages get the second page of `first`, or its only one. With "none" they stay blank. */
  following?: AddedPdf | "none" | undefined;
}

/** What is done to a converted PDF. */
export interface Finishing {
  stationery?: Stationery | undefined;
  appended: AddedPdf[];
  /** Empty for none. */
  watermark: string;
  /** The document is PDF/A, and must stay so. */
  pdfA: boolean;
}
