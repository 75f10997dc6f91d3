import { WordedError } from "../contracts/said.ts";

/** Thrown for something that only shows while pages are laid out or written, and that the typesetter cannot do as Word does. */
export class NotUnderstood extends WordedError {}
