import { isFields, type Path } from "../../basics/values";
import { type Draft, type Rule, spec } from "../draft";

const [OLD, CURRENT] = ["external-secrets.io/v1beta1", "external-secrets.io/v1"];

const RULES = new Map<unknown, Rule>([
  ["ExternalSecret", (draft) => checkExternalSecret(draft, spec())],
  ["ClusterExternalSecret", (draft) => checkExternalSecret(draft, spec("externalSecretSpec"))],
  ["SecretStore", upgradeStore],
  ["ClusterSecretStore", upgradeStore],
]);

const ORDER =
  "v1 needs operator 0.16 or later, and 0.17 drops v1beta1: upgrade to 0.16, apply this manifest, clear v1beta1 from the CRDs' " +
  "status.storedVersions and from old Helm releases, then upgrade further. A kubectl_manifest needs upgrade_api_version = true, " +
  "or the object is recreated and an ExternalSecret's Secret is deleted with it";

const ENGINE_V1 =
  "engine v1 is gone; set v2 and review the templates: base64encode is b64enc, base64decode is b64dec, fromJSON is " +
  "fromJson and toJSON is toJson; toBytes, pemPrivateKey and pemCertificate are gone; values are strings, not bytes; " +
  "and the pkcs12 functions return every match as PEM";

export function upgradeExternalSecrets(draft: Draft): void {
  const rule = RULES.get(draft.get(["kind"]));
  if (!rule) return;
  if (draft.get(["apiVersion"]) === OLD) {
    draft.set(["apiVersion"], CURRENT);
    draft.advise(["apiVersion"], ORDER);
  }
  if (draft.get(["apiVersion"]) === CURRENT) rule(draft);
  else if (draft.get(["apiVersion"]) === "external-secrets.io/v1alpha1") {
    draft.error(
      ["apiVersion"],
      "v1alpha1 cannot be converted; export the object as v1beta1 from an operator before 0.16",
    );
  }
}

function checkExternalSecret(draft: Draft, root: Path): void {
  const engine = [...root, "target", "template", "engineVersion"];
  if (draft.get(engine) === "v1") draft.error(engine, ENGINE_V1);
  for (const source of draft.pathsIn([...root, "dataFrom"])) {
    for (const rewrite of draft.pathsIn([...source, "rewrite"])) {
      checkOnlyOne(draft, rewrite, "operation; give each its own item, in the order in which they should run");
    }
  }
}

function upgradeStore(draft: Draft): void {
  for (const item of draft.pathsIn(spec("provider", "fake", "data"))) {
    const valueMap = draft.get([...item, "valueMap"]);
    if (isFields(valueMap)) draft.move([...item, "valueMap"], [...item, "value"], JSON.stringify(valueMap));
  }
  for (const provider of [spec("provider", "alibaba"), spec("provider", "device42")]) {
    if (draft.has(provider)) draft.error(provider, "is gone since operator 2.0; move the secrets to another provider");
  }
  checkOnlyOne(draft, spec("provider", "conjur", "auth"), "method; keep the method that you use");
  for (const [method, keys] of Object.entries({ cert: ["clientCert", "clientKey"], token: ["bearerToken"] })) {
    const auth = spec("provider", "kubernetes", "auth", method);
    for (const key of draft.has(auth) ? keys : []) {
      if (!draft.has([...auth, key])) draft.error([...auth, key], "is required by recent operators; add it");
    }
  }
}

function checkOnlyOne(draft: Draft, path: Path, thingAndRemedy: string): void {
  const chosen = draft.pathsIn(path).filter((choice) => draft.has(choice));
  if (chosen.length > 1) draft.error(path, `recent operators take only one ${thingAndRemedy}`);
}
