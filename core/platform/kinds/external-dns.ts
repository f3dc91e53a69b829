import type { z } from "zod";
import { quote } from "../../basics/wording";
import { type Check, defineKind } from "../kind";
import { podSize, replicated } from "../sizing/sizes";
import { nameStaysText } from "./common/rules";
import { type Provider, PROVIDERS, schema } from "./external-dns/schema";

type Spec = z.output<typeof schema>;

/** The sets of fields with which each provider can sign in. Any one set is enough. */
const SIGN_IN: Partial<Record<Provider, readonly (readonly string[])[]>> = {
  cloudflare: [["apiToken"], ["apiKey", "apiEmail"]],
  aws: [["accessKeyId", "secretAccessKey"]],
  digitalocean: [["token"]],
  linode: [["token"]],
  ovh: [["applicationKey", "applicationSecret", "consumerKey"]],
  exoscale: [["apiKey", "apiSecret"]],
  godaddy: [["apiKey", "apiSecret"]],
};

function writtenIn(spec: Spec, provider: Provider): string[] {
  const settings = provider === "inmemory" ? {} : spec[provider];
  return Object.entries(settings).flatMap(([key, value]) => (value ? [key] : []));
}

function checkCredentials(spec: Spec, check: Check): void {
  const { provider } = spec;
  if (provider === undefined) check.error(["provider"], `is required; use one of ${PROVIDERS.join(", ")}`);
  if (provider === undefined || provider === "inmemory") return;
  const [ways, written] = [SIGN_IN[provider], writtenIn(spec, provider)];
  if (!ways) {
    const message = `gets no credentials, because the chart hands \`${provider}\` to a second chart that does not read it; choose another provider`;
    check.warn("missing-credentials", ["provider"], `${quote(provider)} ${message}`);
    return;
  }
  if (ways.some((keys) => keys.every((key) => written.includes(key)))) return;
  const remedy = ways.map((keys) => keys.join(" and ")).join(", or ");
  check.warn("missing-credentials", [provider], `is not enough to sign in, so no record is written; set ${remedy}`);
}

function checkUnread(spec: Spec, check: Check): void {
  const { provider } = spec;
  if (provider === undefined) return;
  check.each(PROVIDERS, (other) => {
    if (other === provider || writtenIn(spec, other).length === 0) return;
    check.warn("no-effect", [other], `is not read with provider ${quote(provider)}; remove it`);
  });
  const flag = (path: string[], argument: string): void =>
    check.warn("no-effect", path, `never reaches external-dns; add ${quote(argument)} to extraArgs instead`);
  if (provider === "cloudflare" && spec.cloudflare.proxied) flag(["cloudflare", "proxied"], "--cloudflare-proxied");
  if (provider === "aws" && spec.aws.zoneType) flag(["aws", "zoneType"], `--aws-zone-type=${spec.aws.zoneType}`);
}

export const externalDns = defineKind({
  kind: "ExternalDNS",
  plural: "externaldns",
  prefix: "",
  isOptional: true,
  needsSuperAdmin: true,
  schema,
  takesNull: ["resources", "domainFilters", "extraArgs", "gatewayAPI", "annotationPrefix"],
  rules: [
    checkCredentials,
    checkUnread,
    // With no prefix, the name by itself is the Helm release's.
    nameStaysText,
    (_spec, check) => {
      if (check.name === "info") check.refuseName('"info" names a Helm release of every tenant; choose another name');
    },
  ],
  // It counts as data because stacks that declare it as a TenantObject protect it, and that must not change.
  data: "the service that keeps its DNS records up to date",
  footprint: (spec) => [replicated(1, podSize(spec))],
});
