export interface BlobReader {
  /** `range.end` is exclusive and may lie past the end; `range.start` must lie inside. */
  get(key: string, range?: { start: number; end: number }): Promise<Uint8Array | undefined>;
}

export interface PutOptions {
  /**
   * Nobody reads the key unless a record names it, and none does before a `put` has ended. So a power cut before that end
   * may leave a part of a new file, which saves one wait for the disk.
   */
  precedesRecord?: boolean;
}

/** Keys are paths of segments that the product makes up, never text from a user. */
export interface Blobs extends BlobReader {
  /** Durable and atomic: a reader sees all of it or none. */
  put(key: string, bytes: Uint8Array, options?: PutOptions): Promise<void>;
  /** Removing what is not there is no error. */
  remove(key: string): Promise<void>;
  /** Removes everything whose key starts with `${folder}/`. Removing what is not there is no error. */
  removeFolder(folder: string): Promise<void>;
}

/**
 * `temporary` holds artifacts and edits, `proposals` what proposals froze, `permanent` business data, and `archive` the
 * archived originals.
 */
export const blobAreas = ["temporary", "proposals", "permanent", "archive"] as const;
export type BlobArea = (typeof blobAreas)[number];
