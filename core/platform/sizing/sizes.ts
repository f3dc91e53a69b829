import { GIBIBYTE, MEBIBYTE, parseQuantity } from "../../basics/quantity";

/** Cores and bytes. */
export interface Size {
  readonly cpu: number;
  readonly memory: number;
}

const PRESET_CORES = { nano: 0.25, micro: 0.5, small: 1, medium: 2, large: 4, xlarge: 8, "2xlarge": 16, "4xlarge": 32 };
const PRESET_MEBIBYTES_PER_CORE = { t1: 512, c1: 1024, s1: 2048, u1: 4096, m1: 8192 };

/** The preset names from before 1.4, which every release still accepts, with their current names. */
export const LEGACY_PRESETS = {
  nano: "t1.nano",
  micro: "t1.micro",
  small: "t1.small",
  medium: "c1.small",
  large: "c1.medium",
  xlarge: "c1.large",
  "2xlarge": "c1.xlarge",
} as const;

export type Preset =
  `${keyof typeof PRESET_MEBIBYTES_PER_CORE}.${keyof typeof PRESET_CORES}` | keyof typeof LEGACY_PRESETS;

const presetSizes = new Map<string, Size>();
for (const [series, perCore] of Object.entries(PRESET_MEBIBYTES_PER_CORE)) {
  for (const [size, cpu] of Object.entries(PRESET_CORES)) {
    presetSizes.set(`${series}.${size}`, { cpu, memory: cpu * perCore * MEBIBYTE });
  }
}

export const PRESETS = [...presetSizes.keys(), ...Object.keys(LEGACY_PRESETS)] as readonly Preset[];

/** The current name of a preset, given its current or legacy name. */
export function currentPreset(preset: string): string {
  return Object.hasOwn(LEGACY_PRESETS, preset) ? LEGACY_PRESETS[preset as keyof typeof LEGACY_PRESETS] : preset;
}

/** The limits of one pod: its preset, overridden key by key. */
export function podSize(pod: {
  readonly resourcesPreset: Preset;
  readonly resources?: { readonly cpu?: string | number; readonly memory?: string | number };
}): Size {
  const preset = presetSizes.get(currentPreset(pod.resourcesPreset));
  return {
    cpu: parseQuantity(pod.resources?.cpu) ?? preset?.cpu ?? 0,
    memory: parseQuantity(pod.resources?.memory) ?? preset?.memory ?? 0,
  };
}

/** What an object counts against its tenant's quota, in cores and bytes. */
export interface Footprint extends Size {
  readonly storage: number;
}

/** `count` pods or machines of one size, each with these volumes. */
export function replicated(count: number, size: Size, ...volumes: (string | number)[]): Footprint {
  const storage = volumes.reduce<number>((sum, volume) => sum + (parseQuantity(volume) ?? 0), 0);
  return { cpu: count * size.cpu, memory: count * size.memory, storage: count * storage };
}

export function totalOf(parts: readonly Footprint[]): Footprint {
  const sum = (key: keyof Footprint): number => parts.reduce((total, part) => total + part[key], 0);
  return { cpu: sum("cpu"), memory: sum("memory"), storage: sum("storage") };
}

export function sizeOf(cpu: number, gibibytes: number): Size {
  return { cpu, memory: gibibytes * GIBIBYTE };
}

/** What the quota counts for a container that sets no limits. */
export const UNLIMITED_CONTAINER = sizeOf(0.25, 0.125);

/** For volumes that no pod of the object mounts. */
export const NO_SIZE = sizeOf(0, 0);
