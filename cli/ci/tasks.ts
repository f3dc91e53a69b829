/** What CI does with each stack: for a pull request, for the main branch, and every day. */
export const TASKS = ["review", "deploy", "drift"] as const;

export type Task = (typeof TASKS)[number];
