import { manualPage } from "../../core/basics/manual";
import { UserError } from "../../core/basics/user-error";
import { printable } from "./terminal";

/** Prints an error and sets exit code 1. Only our own bugs get a stack trace. */
export function reportFailure(error: unknown): void {
  console.error(error instanceof UserError ? `error: ${printable(withPage(error))}` : error);
  process.exitCode = 1;
}

function withPage({ message, page }: UserError): string {
  if (page === undefined) return message;
  return message.includes("\n") ? `${message}\nSee ${manualPage(page)}` : `${message} (see ${manualPage(page)})`;
}
