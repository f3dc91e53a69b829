import { printUncaughtMistakesPlainly } from "./plain-errors";

export type { Endpoint } from "../platform/outputs";
export type { Platform } from "../platform/releases";
export { UserError } from "../platform/user-error";
export { Application } from "./tenant/application";
export { Connection, type KubeconfigProps, type OidcGrant, type OidcProps } from "./stack/connection";
export * from "./kinds";
export { type Dependency, type DeployProps, ManagedObject } from "./objects/managed-object";
export { Manifests, type ManifestsProps } from "./manifests/manifests";
export { Secret } from "./secret";
export { DevSpaceStack, type DevSpaceStackProps } from "./stack/stack";
export type { StateEncryption, StateProps } from "./stack/state";
export { TenantObject, type TenantObjectProps } from "./tenant/tenant-object";
export type { ObjectProps } from "./tenant/tenant-resource";
export { TenantStack, type TenantStackProps } from "./tenant/tenant-stack";
export { manifestsOf, type TestManifest } from "./testing";
export * from "./workload";

printUncaughtMistakesPlainly();
