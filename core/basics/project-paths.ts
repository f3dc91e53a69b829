import path from "node:path";

// A path that reaches a revision or a digest must read the same in every checkout, on every system.

/** The path of a file from the project's folder, with forward slashes. */
export function projectPath(file: string, project: string): string {
  const system = isWindowsPath(project) ? path.win32 : path.posix;
  return system.relative(project, file).replaceAll(system.sep, "/");
}

/** Text in which each absolute path into the project's folder starts with "." instead, and has forward slashes. */
export function withProjectPaths(text: string, project: string): string {
  if (!isWindowsPath(project)) return text.replaceAll(project, ".");
  // Code for Terraform often has forward slashes on Windows too.
  const [before = "", ...after] = text.replaceAll(project.replaceAll("\\", "/"), () => project).split(project);
  const toEndOfPath = /^[^"'<>|:;&\n]*/;
  return [before, ...after.map((rest) => rest.replace(toEndOfPath, (tail) => tail.replaceAll("\\", "/")))].join(".");
}

function isWindowsPath(absolute: string): boolean {
  return !absolute.startsWith("/");
}
