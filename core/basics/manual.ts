import { join } from "node:path";

/** The folder of this package. The code runs from dist/, except in tests. */
export const PACKAGE_ROOT = join(__dirname, "..", "..", __filename.endsWith(".ts") ? "" : "..");

/** Where a page of the manual is on this machine, such as `"protection.md"` or `"ci.md#set-up-github"`. */
export function manualPage(page: string): string {
  return join(PACKAGE_ROOT, "docs", page);
}
