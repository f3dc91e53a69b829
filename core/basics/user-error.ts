import { mark } from "./mark";

/** A mistake that the user can fix. The message names the place, the value and the remedy, with no stack trace. */
export class UserError extends Error {
  static {
    mark(this, "UserError");
  }

  constructor(
    message: string,
    /** The page of the manual that says more, such as `"protection.md"`. The command prints its path. */
    readonly page?: string,
  ) {
    super(message);
    this.name = "UserError";
    this.stack = message;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
