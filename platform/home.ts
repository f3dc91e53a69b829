/** A path that may start with `~`, as the provider reads it. */
export function expandHome(path: string, home: string): string {
  return path.replace(/^~(?=$|[/\\])/, () => home);
}
