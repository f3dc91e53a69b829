import { z } from "zod";
import type { TextRule } from "../../schema/facts";
import { flag, list, object, secretOr, section, text, textLike } from "../../schema/types";
import { podFields } from "../common";
import { changed, risky } from "../common/edits";
import { NO_SPACE, PLAIN_YAML, THROUGH_YAML } from "../common/text";

export const PROVIDERS = [
  "cloudflare",
  "aws",
  "azure",
  "google",
  "digitalocean",
  "linode",
  "ovh",
  "exoscale",
  "godaddy",
  "inmemory",
] as const;

export type Provider = (typeof PROVIDERS)[number];

/** The chart installs a second chart, which evaluates each argument as a Helm template and pastes it unquoted. */
const TEMPLATED: TextRule = {
  forbidden: /\{\{/,
  problem: 'has "{{", which Helm evaluates before external-dns sees it; write {{`{{`}} for those two braces',
  warning: "no-effect",
};

const setting = text().default("");

export const schema = object(podFields("t1.nano"), {
  /** Where the records are written. Its credentials go in the field of the same name. `inmemory` only logs them. */
  provider: risky(
    z.enum(PROVIDERS),
    changed,
    "disrupts",
    "the records at the earlier provider stay, and are no longer updated",
  ).optional(),
  /** The domains in which it may write records; every domain of the account when empty. */
  domainFilters: list(text(NO_SPACE, THROUGH_YAML)),
  /** `upsert-only` creates and updates records, `create-only` only creates them, and `sync` also deletes them. */
  policy: risky(
    z.enum(["create-only", "sync", "upsert-only"]),
    (_before, after) => after === "sync",
    "disrupts",
    "records that this tenant made earlier are deleted, unless an Ingress or a Service still asks for them",
  ).default("upsert-only"),
  /** More arguments of external-dns, such as `"--cloudflare-proxied"`. */
  extraArgs: list(text(...PLAIN_YAML, TEMPLATED)),
  /** Also publishes the hosts of HTTPRoutes, and from 1.5 those of TLSRoutes. */
  gatewayAPI: flag(false),
  /** Starts the annotations that this instance reads, so that a tenant can run several. It ends in `/`. */
  annotationPrefix: textLike(/^(\S+\/)?$/, 'is not a prefix that ends in "/"; write one like "internal.dns/"').default(
    "",
  ),
  /** For provider `cloudflare`: `apiToken`, or else `apiKey` and `apiEmail`. */
  cloudflare: section({
    /** A token that may edit the zones. */
    apiToken: secretOr(""),
    /** The account's global key. */
    apiKey: secretOr(""),
    /** The account's address, for `apiKey`. */
    apiEmail: setting,
    /** Has no effect; use `--cloudflare-proxied` in `extraArgs`. */
    proxied: flag(false),
  }),
  /** For provider `aws`, which is Route 53. */
  aws: section({
    /** The ID of an access key. */
    accessKeyId: secretOr(""),
    /** The secret of that key. */
    secretAccessKey: secretOr(""),
    /** The region of the API. */
    region: setting,
    /** Has no effect; use `--aws-zone-type` in `extraArgs`. */
    zoneType: setting,
  }),
  /** For provider `azure`. The chart takes these settings, but they never reach external-dns. */
  azure: section({
    /** The directory's ID. */
    tenantId: setting,
    /** The subscription's ID. */
    subscriptionId: setting,
    /** The resource group of the zones. */
    resourceGroup: setting,
    /** The service principal's ID. */
    aadClientId: setting,
    /** The service principal's secret. */
    aadClientSecret: secretOr(""),
  }),
  /** For provider `google`. The chart takes these settings, but they never reach external-dns. */
  google: section({
    /** The project of the zones. */
    project: setting,
    /** A service account's key, as JSON. */
    serviceAccountKey: secretOr(""),
  }),
  /** For provider `digitalocean`. */
  digitalocean: section({
    /** An API token. */
    token: secretOr(""),
  }),
  /** For provider `linode`. */
  linode: section({
    /** An API token. */
    token: secretOr(""),
  }),
  /** For provider `ovh`. */
  ovh: section({
    /** The API's region, such as `"ovh-eu"`. */
    endpoint: setting,
    /** The application's key. */
    applicationKey: secretOr(""),
    /** The application's secret. */
    applicationSecret: secretOr(""),
    /** The key that the account has granted to the application. */
    consumerKey: secretOr(""),
  }),
  /** For provider `exoscale`. */
  exoscale: section({
    /** An API key. */
    apiKey: secretOr(""),
    /** The secret of that key. */
    apiSecret: secretOr(""),
  }),
  /** For provider `godaddy`. The chart passes both as arguments, which whoever may read the tenant's pods can see. */
  godaddy: section({
    /** An API key. */
    apiKey: secretOr("", NO_SPACE),
    /** The secret of that key. */
    apiSecret: secretOr("", NO_SPACE),
  }),
});
