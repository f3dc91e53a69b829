import type { ITerraformDependable } from "cdktf";
import type { IConstruct } from "constructs";
import { z } from "zod";
import type { Problem } from "../../core/basics/problem";
import type { Fields, Path } from "../../core/basics/values";
import type { Finding } from "../findings";
import { instance } from "../props";
import type { Body } from "../terraform/body";
import type { Computed } from "../terraform/expression";

/** An object of this library, a construct with such objects inside, or any Terraform resource or module. */
export type Dependency = IConstruct | ITerraformDependable;

export interface DeployProps {
  /** What must be deployed first. Objects of this library must also be ready first. @default [] */
  readonly dependsOn?: readonly Dependency[];
  /** `false` lets the deploy end without waiting for this to be ready. @default true */
  readonly waitForReady?: boolean;
}

/** @internal */
export const DEPLOY_FIELDS = {
  dependsOn: z
    .array(
      instance((value) => typeof value === "object" && value !== null, "is not a construct; pass the construct itself"),
    )
    .optional(),
  waitForReady: z.boolean().optional(),
};

/** What a subclass of `ManagedObject` declares about its object. */
export interface ObjectDefinition extends DeployProps {
  readonly apiVersion: string;
  readonly kind: string;
  readonly name: string;
  readonly namespace?: string;
  /** Its name in messages and in `allowDestroy`. A stored format. */
  readonly key: string;
  /** The name of its `kubectl_manifest`. A stored format. */
  readonly logicalId: string;
  readonly holdsData: boolean;
  /** The whole manifest, with any tokens already made visible by `capture`. */
  readonly manifest: Fields;
  /** Names a place in the manifest as the user wrote it. */
  readonly locate?: (path: Path) => string;
}

/** A manifest with its tokens settled, after a subclass has completed and checked it. */
export interface Review {
  readonly manifest: Fields;
  readonly problems: readonly Problem[];
}

/** A manifest as the props and later calls, such as `addUser`, have written it. */
export interface Written extends Review {
  /** Where each of those calls stands in the manifest, with its file and line. */
  readonly places: readonly { readonly path: Path; readonly origin: string }[];
}

/** An object as synth writes it. */
export interface Rendered {
  /** The manifest as it is sent, without the revision annotation. */
  readonly manifest: Fields;
  /** The paths of its secret fields, and of plain values that look like secrets. */
  readonly secrets: readonly Path[];
  readonly body: Body;
  readonly dependsOn: readonly string[];
  readonly findings: readonly Finding[];
}

/** A token whose value decides what a rule of the guard says. */
export interface JudgedToken {
  /** From the spec's root. */
  readonly path: Path;
  readonly token: Computed;
}
