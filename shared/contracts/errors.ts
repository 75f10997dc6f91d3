import type { AccessScope } from "./access.ts";
import { inEnglish, instead, type Said, sentences, WordedError, worded } from "./said.ts";

import type { Unseen } from "./seen-state.ts";

/** Every error code, with the HTTP status it has outside MCP. */
export const errorStatus = {
  INVALID_INPUT: 400,
  UNAUTHENTICATED: 401,
  MCP_SCOPE_REQUIRED: 403,
  ROLE_REQUIRED: 403,
  MODULE_DISABLED: 403,
  ACCESS_DENIED: 403,
  NOT_FOUND: 404,
  CONFLICT: 409,
  RESOURCE_EXPIRED: 410,
  LIMIT_EXCEEDED: 413,
  RENDER_FAILED: 422,
  INTERNAL: 500,
  DISK_FULL: 507,
} as const;

export type ErrorCode = keyof typeof errorStatus;

export interface ErrorBody {
  code: ErrorCode;
  message: string;
  missingScopes: AccessScope[];
  nextStep: string;
  /** What others have changed, when a save was refused for being based on an earlier state. */
  unseen?: Unseen;
  /** `message` and `nextStep` as codes with values. Only records and the browser's API have these. */
  said?: Said | undefined;
  saidNext?: Said | undefined;
}

/** An error meant for the caller: what happened and where, then what to do next. Anything else is `INTERNAL`. */
export class ImprimaturError extends WordedError {
  override readonly name = "ImprimaturError";
  readonly nextStep: string;

  /** A plain string stays English, so it suits only what no person meets in the browser. */
  constructor(
    readonly code: ErrorCode,
    said: Said,
    public saidNext: Said,
    readonly missingScopes: AccessScope[] = [],
  ) {
    super(said);
    this.nextStep = inEnglish(saidNext);
  }

  /** Gives the screen other words than programs get, in place of both sentences. */
  shownAs(shown: Said): this {
    this.said = instead(this.message, shown);
    this.saidNext = instead(this.nextStep, "");
    return this;
  }

  /** What happened, then what to do next. */
  get saidInFull(): Said {
    return sentences(this.said, this.saidNext);
  }

  static from({
    code,
    message,
    said = message,
    nextStep,
    saidNext = nextStep,
    missingScopes,
  }: ErrorBody): ImprimaturError {
    return new ImprimaturError(code, said, saidNext, missingScopes);
  }

  /** For a record, another process or the browser. */
  withCodes(): ErrorBody {
    return {
      ...this.toJSON(),
      ...worded(this.said),
      ...(this.saidNext !== this.nextStep && { saidNext: this.saidNext }),
    };
  }

  toJSON(): ErrorBody {
    return { code: this.code, message: this.message, missingScopes: this.missingScopes, nextStep: this.nextStep };
  }
}
