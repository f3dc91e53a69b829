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

export function saveReview(report: Report, digest: string): void {
  fs.mkdirSync(REVIEWS_FOLDER, { recursive: true });
  fs.writeFileSync(fileOf(report.stack), JSON.stringify(report));
  fs.writeFileSync(DIGEST_FILE, `${DIGEST_VARIABLE}=${digest}\n`);
}

/** `undefined` if the stack's job failed before it had a review. */
export function savedReview(stack: string): Report | undefined {
  return fs.existsSync(fileOf(stack)) ? (JSON.parse(fs.readFileSync(fileOf(stack), "utf8")) as Report) : undefined;
}
