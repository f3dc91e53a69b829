import fs from "node:fs";
import type { Report } from "../../core/review/report";

// The files that one job leaves for the next. They hold no secret.

export const REVIEWS_FOLDER = "devspace-reviews";

/** GitLab sets the variables of this file in the jobs that follow. */
export const DIGEST_FILE = `${REVIEWS_FOLDER}/digest.env`;
export const DIGEST_VARIABLE = "DEVSPACE_DIGEST";

function fileOf(stack: string): string {
  return `${REVIEWS_FOLDER}/${encodeURIComponent(stack)}.json`;
}

/** Deletes a saved review. A runner that keeps its folder between jobs may still have an earlier commit's. */
export function forgetReview(stack: string): void {
  for (const file of [fileOf(stack), DIGEST_FILE]) fs.rmSync(file, { force: true });
}

/** `reports` are the stack's own, and those of the stacks that are deployed with it. */
export function saveReviews(stack: string, reports: readonly Report[], digests: string): void {
  fs.mkdirSync(REVIEWS_FOLDER, { recursive: true });
  fs.writeFileSync(fileOf(stack), JSON.stringify(reports));
  fs.writeFileSync(DIGEST_FILE, `${DIGEST_VARIABLE}=${digests}\n`);
}

/**
 * Each stack's review, or `undefined` if its job failed before it had one. `stacks` are in the order of their deploys.
 * Where an earlier stack's job has reviewed a stack too, that review counts: it has what the earlier deploy brings about.
 */
export function readSavedReviews(stacks: readonly string[]): Map<string, Report | undefined> {
  const reports = stacks
    .map(fileOf)
    .filter((file) => fs.existsSync(file))
    .flatMap((file) => JSON.parse(fs.readFileSync(file, "utf8")) as Report[]);
  return new Map(stacks.map((stack) => [stack, reports.find((report) => report.stack === stack)]));
}
