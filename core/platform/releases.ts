/** The Cozystack releases that the model describes, oldest first. */
export const RELEASES = ["1.4", "1.5", "1.6"] as const;
export type Release = (typeof RELEASES)[number];

/** What a stack targets. `devspace` is the cloud as its guide describes it: 1.4 plus `VirtualMachine`. */
export const PLATFORMS = ["devspace", ...RELEASES] as const;
export type Platform = (typeof PLATFORMS)[number];

export const DEFAULT_PLATFORM: Platform = "devspace";

export function isPlatform(value: unknown): value is Platform {
  return PLATFORMS.includes(value as Platform);
}

export function releaseOf(platform: Platform): Release {
  return platform === "devspace" ? "1.4" : platform;
}

export function atLeast(platform: Platform, release: Release): boolean {
  return RELEASES.indexOf(releaseOf(platform)) >= RELEASES.indexOf(release);
}

/** How a remedy starts that names another platform. A command that has no stack puts its own flag in its place. */
export const SET_PLATFORM = "set the stack's platform to";
