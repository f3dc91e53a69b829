import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** A block of TypeScript in the manual. */
export interface Example {
  /** From the repository's root. */
  readonly page: string;
  /** Of the fence that opens it. */
  readonly line: number;
  readonly code: string;
}

export function readExamples(root: string): Example[] {
  const manual = readdirSync(join(root, "docs"), { recursive: true, encoding: "utf8" }).map((page) => `docs/${page}`);
  const pages = ["README.md", ...manual].filter((page) => /(?<!\.api)\.md$/.test(page));
  return pages.flatMap((page) => {
    const text = readFileSync(join(root, page), "utf8");
    return [...text.matchAll(/^( *)```(?:ts|typescript)\n(.*?)^\1```$/gms)].map(({ index, 2: code = "" }) => ({
      page,
      line: text.slice(0, index).split("\n").length,
      code,
    }));
  });
}
