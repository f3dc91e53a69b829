import { z } from "zod";
import { BUCKET_RULE } from "../../core/contract/stack-settings";
import { object } from "../../core/platform/schema/types";
import { secretVariable, setting, url } from "../props";
import type { Secret } from "../secret";

/** The versions of Terraform that cannot lock state in the bucket itself. */
const OLD_TERRAFORM = ["1.5", "1.6", "1.7", "1.8", "1.9"] as const;

/** Where a stack keeps its state. Credentials come from the usual `AWS_*` variables and files. */
export interface StateProps {
  /** The S3 bucket. Turn its versioning on, which `history` and recovery need. */
  readonly bucket: string;
  /** The URL of an S3-compatible store. @default AWS */
  readonly endpoint?: string;
  /** @default "us-east-1" */
  readonly region?: string;
  /** @default "<tenant>/<stack>.tfstate" */
  readonly key?: string;
  /** @default the store encrypts with a key of its own */
  readonly encryption?: StateEncryption;
  /**
   * Your Terraform version, if it is older than 1.10. Such a version cannot lock in the bucket, so set `dynamodbTable`
   * too. @default 1.10 or later
   */
  readonly oldTerraform?: (typeof OLD_TERRAFORM)[number];
  /** A table for locks on AWS, with `oldTerraform`. @default no table */
  readonly dynamodbTable?: string;
}

export interface StateEncryption {
  /** The store encrypts with this KMS key. @default the store's own key */
  readonly kmsKeyId?: string;
  /** OpenTofu encrypts state and plans before they leave the machine. At least 16 characters; if it is lost, so is the state. @default only the store encrypts */
  readonly passphrase?: Secret;
  /** `false` for a store that cannot encrypt. Needs a `passphrase`. @default true */
  readonly serverSide?: boolean;
  /** `true` for the one deploy that encrypts existing state with a new `passphrase`. @default false */
  readonly readPlaintext?: boolean;
}

const NO_TEMPLATE = {
  forbidden: /[$%]\{|\s/,
  problem: "has white space or a template, which a backend cannot take; remove it",
};
const backendText = setting(NO_TEMPLATE);

export const stateSchema = object({
  bucket: setting(BUCKET_RULE),
  endpoint: url("https?").optional(),
  region: backendText.optional(),
  key: setting(NO_TEMPLATE, {
    forbidden: /^\/|\/$|\/\//,
    problem: "has a slash at an end or two in a row, which Terraform refuses; remove it",
  }).optional(),
  encryption: object({
    kmsKeyId: backendText.optional(),
    passphrase: secretVariable.optional(),
    serverSide: z.boolean().optional(),
    readPlaintext: z.boolean().optional(),
  }).optional(),
  oldTerraform: z.enum(OLD_TERRAFORM).optional(),
  dynamodbTable: backendText.optional(),
});

/** Choices that contradict each other or would leave the state unencrypted, each as a place and a message. */
export function stateConflicts({ encryption = {}, oldTerraform, dynamodbTable }: StateProps): [string, string][] {
  const { kmsKeyId, passphrase, serverSide = true, readPlaintext } = encryption;
  const conflicts: [unknown, string, string][] = [
    [
      !serverSide && !passphrase,
      "encryption.serverSide",
      "false would store the state in plain text; add a passphrase",
    ],
    [
      !serverSide && kmsKeyId,
      "encryption.kmsKeyId",
      "applies only to server-side encryption, but serverSide is false; remove one of them",
    ],
    [readPlaintext && !passphrase, "encryption.readPlaintext", "has no meaning without a passphrase; remove it"],
    [passphrase && oldTerraform, "encryption.passphrase", "needs OpenTofu; remove it or oldTerraform"],
    [dynamodbTable && !oldTerraform, "dynamodbTable", "is needed only with oldTerraform; remove it"],
  ];
  return conflicts.filter(([holds]) => holds).map(([, place, message]) => [place, message]);
}
