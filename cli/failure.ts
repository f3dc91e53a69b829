import { UserError } from "../platform/user-error";
import { printable } from "./terminal";

/** Ends a program with exit code 1. Only a fault of ours gets a stack trace. */
export function reportFailure(error: unknown): void {
  console.error(error instanceof UserError ? `error: ${printable(error.message)}` : error);
  process.exitCode = 1;
}
