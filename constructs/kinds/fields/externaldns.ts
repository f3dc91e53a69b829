// Generated from core/platform/kinds/ by scripts/fields.ts. Do not edit.

import type { IResolvable } from "cdktf";
import type { Preset } from "../../../core/platform/sizing/sizes";
import type { Secret } from "../../secret";

/** The fields of the spec of a ExternalDNS. */
export type ExternalDNSFields = {
  /** Limits of each pod, overriding the preset key by key. @default {} */
  readonly resources?: ExternalDNSResources;
  /** CPU and memory limits of each pod, by name. @default "t1.nano" */
  readonly resourcesPreset?: Preset | IResolvable;
  /** Where the records are written. Its credentials go in the field of the same name. `inmemory` only logs them. @default not set */
  readonly provider?: "aws" | "azure" | "cloudflare" | "digitalocean" | "exoscale" | "godaddy" | "google" | "inmemory" | "linode" | "ovh" | IResolvable;
  /** The domains in which it may write records; every domain of the account when empty. @default [] */
  readonly domainFilters?: readonly (string | IResolvable)[] | IResolvable;
  /** `upsert-only` creates and updates records, `create-only` only creates them, and `sync` also deletes them. @default "upsert-only" */
  readonly policy?: "create-only" | "sync" | "upsert-only" | IResolvable;
  /** More arguments of external-dns, such as `"--cloudflare-proxied"`. @default [] */
  readonly extraArgs?: readonly (string | IResolvable)[] | IResolvable;
  /** Also publishes the hosts of HTTPRoutes, and from 1.5 those of TLSRoutes. @default false */
  readonly gatewayAPI?: boolean | IResolvable;
  /** Starts the annotations that this instance reads, so that a tenant can run several. It ends in `/`. @default "" */
  readonly annotationPrefix?: string | IResolvable;
  /** For provider `cloudflare`: `apiToken`, or else `apiKey` and `apiEmail`. @default {} */
  readonly cloudflare?: ExternalDNSCloudflare;
  /** For provider `aws`, which is Route 53. @default {} */
  readonly aws?: ExternalDNSAws;
  /** For provider `azure`. The chart takes these settings, but they never reach external-dns. @default {} */
  readonly azure?: ExternalDNSAzure;
  /** For provider `google`. The chart takes these settings, but they never reach external-dns. @default {} */
  readonly google?: ExternalDNSGoogle;
  /** For provider `digitalocean`. @default {} */
  readonly digitalocean?: ExternalDNSDigitalocean;
  /** For provider `linode`. @default {} */
  readonly linode?: ExternalDNSLinode;
  /** For provider `ovh`. @default {} */
  readonly ovh?: ExternalDNSOvh;
  /** For provider `exoscale`. @default {} */
  readonly exoscale?: ExternalDNSExoscale;
  /** For provider `godaddy`. The chart passes both as arguments, which whoever may read the tenant's pods can see. @default {} */
  readonly godaddy?: ExternalDNSGodaddy;
};

/** Limits of each pod, overriding the preset key by key. */
export type ExternalDNSResources = {
  /** CPU limit of each pod, such as `2` or `"500m"`. @default not set */
  readonly cpu?: number | string | IResolvable;
  /** Memory limit of each pod, such as `"2Gi"`. @default not set */
  readonly memory?: number | string | IResolvable;
};

/** For provider `cloudflare`: `apiToken`, or else `apiKey` and `apiEmail`. */
export type ExternalDNSCloudflare = {
  /** A token that may edit the zones. @default "" */
  readonly apiToken?: Secret;
  /** The account's global key. @default "" */
  readonly apiKey?: Secret;
  /** The account's address, for `apiKey`. @default "" */
  readonly apiEmail?: string | IResolvable;
  /** Has no effect; use `--cloudflare-proxied` in `extraArgs`. @default false */
  readonly proxied?: boolean | IResolvable;
};

/** For provider `aws`, which is Route 53. */
export type ExternalDNSAws = {
  /** The ID of an access key. @default "" */
  readonly accessKeyId?: Secret;
  /** The secret of that key. @default "" */
  readonly secretAccessKey?: Secret;
  /** The region of the API. @default "" */
  readonly region?: string | IResolvable;
  /** Has no effect; use `--aws-zone-type` in `extraArgs`. @default "" */
  readonly zoneType?: string | IResolvable;
};

/** For provider `azure`. The chart takes these settings, but they never reach external-dns. */
export type ExternalDNSAzure = {
  /** The directory's ID. @default "" */
  readonly tenantId?: string | IResolvable;
  /** The subscription's ID. @default "" */
  readonly subscriptionId?: string | IResolvable;
  /** The resource group of the zones. @default "" */
  readonly resourceGroup?: string | IResolvable;
  /** The service principal's ID. @default "" */
  readonly aadClientId?: string | IResolvable;
  /** The service principal's secret. @default "" */
  readonly aadClientSecret?: Secret;
};

/** For provider `google`. The chart takes these settings, but they never reach external-dns. */
export type ExternalDNSGoogle = {
  /** The project of the zones. @default "" */
  readonly project?: string | IResolvable;
  /** A service account's key, as JSON. @default "" */
  readonly serviceAccountKey?: Secret;
};

/** For provider `digitalocean`. */
export type ExternalDNSDigitalocean = {
  /** An API token. @default "" */
  readonly token?: Secret;
};

/** For provider `linode`. */
export type ExternalDNSLinode = {
  /** An API token. @default "" */
  readonly token?: Secret;
};

/** For provider `ovh`. */
export type ExternalDNSOvh = {
  /** The API's region, such as `"ovh-eu"`. @default "" */
  readonly endpoint?: string | IResolvable;
  /** The application's key. @default "" */
  readonly applicationKey?: Secret;
  /** The application's secret. @default "" */
  readonly applicationSecret?: Secret;
  /** The key that the account has granted to the application. @default "" */
  readonly consumerKey?: Secret;
};

/** For provider `exoscale`. */
export type ExternalDNSExoscale = {
  /** An API key. @default "" */
  readonly apiKey?: Secret;
  /** The secret of that key. @default "" */
  readonly apiSecret?: Secret;
};

/** For provider `godaddy`. The chart passes both as arguments, which whoever may read the tenant's pods can see. */
export type ExternalDNSGodaddy = {
  /** An API key. @default "" */
  readonly apiKey?: Secret;
  /** The secret of that key. @default "" */
  readonly apiSecret?: Secret;
};
