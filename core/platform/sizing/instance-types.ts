import { atLeast, type Platform } from "../releases";
import { type Size, sizeOf } from "./sizes";

// The stock catalogues for virtual machines. A cloud may change them, so a name that is not here is only a warning.

const GENERAL = { nano: [1, 0.5], micro: [1, 1], small: [1, 2], medium: [1, 4] } as const;
const LARGE_CPUS = { large: 2, xlarge: 4, "2xlarge": 8, "4xlarge": 16, "8xlarge": 32 } as const;

/** The instance types that every release has. Some have the name of a preset, but a different size. */
export type InstanceType =
  | `${"u1" | "o1"}.${keyof typeof GENERAL}`
  | `${"u1" | "o1" | "cx1" | "m1" | "n1" | "rt1"}.${keyof typeof LARGE_CPUS}`
  | `gn1.${Exclude<keyof typeof LARGE_CPUS, "large">}`
  | `rt1.${Exclude<keyof typeof GENERAL, "nano">}`
  | "u1.2xmedium"
  | "cx1.medium"
  | "n1.medium";

const sizes = new Map<string, Size>([
  ["u1.2xmedium", sizeOf(2, 4)],
  ["cx1.medium", sizeOf(1, 2)],
  ["n1.medium", sizeOf(4, 4)],
]);
for (const [size, [cpu, gibibytes]] of Object.entries(GENERAL)) {
  for (const series of ["u1", "o1", "rt1"]) sizes.set(`${series}.${size}`, sizeOf(cpu, gibibytes));
}
for (const [size, cpu] of Object.entries(LARGE_CPUS)) {
  for (const series of ["u1", "o1", "rt1", "gn1"]) sizes.set(`${series}.${size}`, sizeOf(cpu, cpu * 4));
  sizes.set(`cx1.${size}`, sizeOf(cpu, cpu * 2));
  sizes.set(`m1.${size}`, sizeOf(cpu, cpu * 8));
  sizes.set(`n1.${size}`, sizeOf(cpu * 2, cpu * 4));
}
sizes.delete("rt1.nano");
sizes.delete("gn1.large");

const inEveryRelease = [...sizes.keys()];
for (const [name, size] of [...sizes]) {
  if (name.startsWith("u1.")) sizes.set(name.replace("u1.", "d1."), size);
  if (/^(cx1|m1)\./.test(name)) sizes.set(`${name}1gi`, size);
}

export function instanceTypesOn(platform: Platform): readonly string[] {
  return atLeast(platform, "1.5") ? [...sizes.keys()] : inEveryRelease;
}

export function instanceSize(instanceType: string): Size | undefined {
  return sizes.get(instanceType);
}

/** The profiles that the schemas up to 1.4 list. */
export const INSTANCE_PROFILES = [
  ...([
    "alpine",
    "cirros",
    "fedora",
    "fedora.arm64",
    "opensuse.leap",
    "opensuse.tumbleweed",
    "sles",
    "ubuntu",
  ] as const),
  ...(["centos.7", "centos.7.desktop", "centos.stream10", "centos.stream10.desktop"] as const),
  ...(["centos.stream8", "centos.stream8.desktop", "centos.stream8.dpdk"] as const),
  ...(["centos.stream9", "centos.stream9.desktop", "centos.stream9.dpdk"] as const),
  ...(["rhel.7", "rhel.7.desktop", "rhel.8", "rhel.8.desktop", "rhel.8.dpdk", "rhel.10", "rhel.10.arm64"] as const),
  ...(["rhel.9", "rhel.9.arm64", "rhel.9.desktop", "rhel.9.dpdk", "rhel.9.realtime"] as const),
  ...(["windows.10", "windows.10.virtio", "windows.11", "windows.11.virtio"] as const),
  ...(["windows.2k16", "windows.2k16.virtio", "windows.2k19", "windows.2k19.virtio"] as const),
  ...(["windows.2k22", "windows.2k22.virtio", "windows.2k25", "windows.2k25.virtio"] as const),
  "",
] as const;

export type InstanceProfile = (typeof INSTANCE_PROFILES)[number];

const LATER_PROFILES = [
  ...["debian", "oraclelinux", "legacy", "linux", "linux.efi", "linux.virtiotransitional"],
  ...["fedora.s390x", "rhel.9.s390x", "rhel.10.s390x", "windows.xp", "windows.7", "windows.7.virtio"],
  ...["windows.2k3", "windows.2k8", "windows.2k8.virtio", "windows.2k12", "windows.2k12.virtio"],
];

export function instanceProfilesOn(platform: Platform): readonly string[] {
  if (!atLeast(platform, "1.5")) return INSTANCE_PROFILES;
  return [...INSTANCE_PROFILES.filter((profile) => !/^centos\.(7|stream8)/.test(profile)), ...LATER_PROFILES];
}

// The first match counts.
const PROFILE_NEEDS: readonly (readonly [RegExp, Size])[] = [
  [/^(windows\.11|oraclelinux)/, sizeOf(2, 4)],
  [/^(ubuntu$|fedora|opensuse\.|sles$|windows\.(7|10|2k16|2k19|2k22|2k25))/, sizeOf(1, 2)],
  [/^(centos|rhel)\.7/, sizeOf(1, 1)],
  [/^(centos|rhel)\..*dpdk$/, sizeOf(2, 1.5)],
  [/^(centos|rhel)\./, sizeOf(1, 1.5)],
];

/** The smallest machine that a stock profile needs. `undefined` if every instance type is large enough. */
export function profileNeeds(profile: string): Size | undefined {
  return PROFILE_NEEDS.find(([pattern]) => pattern.test(profile))?.[1];
}

export const STOCK_IMAGES = [
  ...(["ubuntu-24.04", "ubuntu-22.04", "ubuntu-20.04", "debian-13", "debian-12", "alpine-3.21"] as const),
  ...(["rocky-10", "rocky-9", "rocky-8", "almalinux-10", "almalinux-9", "almalinux-8"] as const),
  ...(["centos-stream-10", "centos-stream-9", "opensuse-leap-16.0", "opensuse-leap-15.6"] as const),
] as const;

export type StockImage = (typeof STOCK_IMAGES)[number];

/** The size of every stock image's volume, and so the minimum size of a clone. */
export const STOCK_IMAGE_SIZE = "20Gi";
