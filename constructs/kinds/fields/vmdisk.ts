// Generated from core/platform/kinds/ by scripts/fields.ts. Do not edit.

import type { IResolvable } from "cdktf";
import type { Secret } from "../../secret";

/** The fields of the spec of a VMDisk. */
export type VMDiskFields = {
  /** What the disk starts with: one of these, or none for a blank disk. Fixed once it exists. @default {} */
  readonly source?: VMDiskSource;
  /** Attaches it as a CD-ROM. @default false */
  readonly optical?: boolean | IResolvable;
  /** Size of the disk. It can only grow. @default "5Gi" */
  readonly storage?: number | string | IResolvable;
  /** Storage class of the disk. Fixed once it exists. @default "replicated" */
  readonly storageClass?: string | IResolvable;
};

/** What the disk starts with: one of these, or none for a blank disk. Fixed once it exists. */
export type VMDiskSource = {
  /** Clones one of the cloud's images. @default not set */
  readonly image?: VMDiskSourceImage;
  /** Downloads an image. @default not set */
  readonly http?: VMDiskSourceHttp;
  /** `{}` leaves the disk waiting for `virtctl image-upload`. @default not set */
  readonly upload?: Readonly<Record<string, never>>;
  /** Clones another disk of the tenant. @default not set */
  readonly disk?: VMDiskSourceDisk;
};

/** Clones one of the cloud's images. */
export type VMDiskSourceImage = {
  /** Stock names have a version, as in `ubuntu-24.04`, and need a disk of 20Gi. */
  readonly name: "almalinux-8" | "almalinux-9" | "almalinux-10" | "alpine-3.21" | "centos-stream-9" | "centos-stream-10" | "debian-12" | "debian-13" | "opensuse-leap-15.6" | "opensuse-leap-16.0" | "rocky-8" | "rocky-9" | "rocky-10" | "ubuntu-20.04" | "ubuntu-22.04" | "ubuntu-24.04" | (string & {}) | IResolvable;
};

/** Downloads an image. */
export type VMDiskSourceHttp = {
  /** Where from. Make it a `Secret` if it has a token in it. */
  readonly url: Secret | string | IResolvable;
};

/** Clones another disk of the tenant. */
export type VMDiskSourceDisk = {
  /** Name of the VMDisk. */
  readonly name: string | IResolvable;
};
