import { valueAt } from "../../basics/values";
import type { z } from "zod";
import { STOCK_IMAGE_SIZE, STOCK_IMAGES, type StockImage } from "../sizing/instance-types";
import { IDLE, MONITORED } from "../health/health";
import { defineKind } from "../kind";
import { type Facts, withFacts } from "../schema/facts";
import { flag, object, type SecretSlot, section, type Suggested, text, textLike } from "../schema/types";
import { NO_SIZE, replicated } from "../sizing/sizes";
import { listOf, quote } from "../../basics/wording";
import { storageClass, volume } from "./common";
import { changed, lowered, riskIf, risky } from "./common/edits";
import { DNS_LABEL, DNS_NAME, NO_SPACE, NOT_EMPTY, PLAIN_YAML } from "./common/text";
import { checkStock } from "./machines/rules";

const url: z.ZodType<string, string | SecretSlot> = withFacts(
  textLike(/^https?:\/\/./, "is not a URL; start it with https://", NO_SPACE, ...PLAIN_YAML),
  { secret: "optional" },
);

const imageName: Suggested<StockImage> = text(NOT_EMPTY, DNS_NAME);

const SOURCE_HINTS: Facts = { hints: { url: "write it under http", name: "write it under image or disk" } };

const source = section({
  /** Clones one of the cloud's images. */
  image: object({
    /** Stock names have a version, as in `ubuntu-24.04`, and need a disk of 20Gi. */
    name: imageName,
  }).optional(),
  /** Downloads an image. */
  http: object({
    /** Where from. Make it a `Secret` if it has a token in it. */
    url,
  }).optional(),
  /** `{}` leaves the disk waiting for `virtctl image-upload`. */
  upload: object({}).optional(),
  /** Clones another disk of the tenant. */
  disk: object({
    /** Name of the VMDisk. */
    name: text(...DNS_LABEL),
  }).optional(),
});

const schema = object({
  /** What the disk starts with: one of these, or none for a blank disk. Fixed once it exists. */
  source: withFacts(source, SOURCE_HINTS),
  /** Attaches it as a CD-ROM. */
  optical: risky(
    flag(false),
    changed,
    "ignored",
    "takes effect only when the machine that uses the disk is next changed",
  ),
  /** Size of the disk. It can only grow. */
  storage: volume("5Gi"),
  /** Storage class of the disk. Fixed once it exists. */
  storageClass: storageClass("replicated"),
});

export const vmDisk = defineKind({
  kind: "VMDisk",
  plural: "vmdisks",
  prefix: "vm-disk-",
  schema: withFacts(schema, { hints: { size: "write storage" } }),
  nameLimits: [{ longest: 36, consequence: "the Job that resizes the disk cannot be created" }],
  rules: [
    (spec, check) => {
      const sources = ["image", "http", "upload", "disk"].filter((key) => Object.hasOwn(spec.source, key));
      if (sources.length > 1)
        check.error(["source"], `has ${listOf(sources, "and")}, but a disk has only one source; remove the rest`);
    },
    ({ source: { disk } }, check) => {
      if (disk?.name !== check.name) return;
      check.error(["source", "disk", "name"], `${quote(disk.name)} is this disk itself; name another`);
    },
    ({ source: { image } }, check) =>
      checkStock(check, "unknown-image", ["source", "image", "name"], image?.name ?? "", STOCK_IMAGES),
    ({ source: { image }, storage }, check) => {
      if (!STOCK_IMAGES.some((name) => name === image?.name) || !lowered(STOCK_IMAGE_SIZE, storage)) return;
      const message = `${quote(storage)} cannot hold a clone of a stock image; use ${STOCK_IMAGE_SIZE} or more`;
      check.warn("disk-too-small", ["storage"], message);
    },
  ],
  data: "the disk and everything on it",
  risks: (before, after) =>
    riskIf(
      changed(before.source, after.source),
      "impossible",
      ["source"],
      "the disk exists, and keeps its contents; declare a new disk",
    ),
  footprint: (spec) => [replicated(1, NO_SIZE, spec.storage)],
  health: (_name, spec) => (valueAt(spec, ["source", "upload"]) ? IDLE : MONITORED),
});
