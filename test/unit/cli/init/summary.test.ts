import { summarize } from "../../../../cli/init/summary";

test.each([
  ["linux", "/home/ann/my shop", ["cd '/home/ann/my shop'", "npm test", expect.stringContaining("sandbox run")]],
  ["darwin", "/Users/ann/my shop", ["cd '/Users/ann/my shop'", "npm test"]],
  ["win32", "C:\\Users\\ann\\my shop", ['cd "C:\\Users\\ann\\my shop"', "npm test"]],
] as const)("on %s, the next steps are those that run there", (system, directory, expected) => {
  const summary = summarize(directory, { written: [], kept: [] }, true, system);
  expect(summary.match(/(?<=^ {2}).+/gm)).toEqual(expected);
});
