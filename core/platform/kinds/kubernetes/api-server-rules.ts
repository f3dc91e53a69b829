import type { Rule } from "../../kind";
import { listOf, quote } from "../../../basics/wording";
import { refuseRepeatedNames } from "../common/rules";
import type { KubernetesSpec } from "./schema";

const API_SERVER = ["controlPlane", "apiServer"];

const volumes: Rule<KubernetesSpec> = ({ controlPlane: { apiServer }, oidc }, check) => {
  const list = [...API_SERVER, "extraVolumes"];
  refuseRepeatedNames(check, list, apiServer.extraVolumes);
  check.each(apiServer.extraVolumes, (volume, index) => {
    const sources = Object.keys(volume).filter((key) => key !== "name");
    if (sources.length !== 1 || !["configMap", "secret"].includes(sources.join())) {
      const found = sources.length === 0 ? "no source" : listOf(sources.map(quote), "and");
      check.error([...list, index], `has ${found}; give it exactly one configMap or secret`);
    }
    const { name } = volume;
    if (!name) check.error([...list, index, "name"], "is required; name the volume");
    if (
      name === "talos-ca" ||
      name === "talos-tls-cert" ||
      (name === "authentication-config" && oidc.mode !== "None")
    ) {
      check.error([...list, index, "name"], `${quote(name)} is one of the chart's own volumes; choose another name`);
    }
  });
};

const mounts: Rule<KubernetesSpec> = ({ controlPlane: { apiServer } }, check) => {
  const declared = new Set(apiServer.extraVolumes.map(({ name }) => name));
  check.each(apiServer.extraVolumeMounts, (mount, index) => {
    const path = [...API_SERVER, "extraVolumeMounts", index];
    if (!mount.name) check.error([...path, "name"], "is required; name one of extraVolumes");
    else if (!declared.has(mount.name))
      check.error([...path, "name"], `${quote(mount.name)} is not in extraVolumes; declare it`);
    if (!mount.mountPath) check.error([...path, "mountPath"], "is required; say where to mount the volume");
  });
};

const flags: Rule<KubernetesSpec> = ({ controlPlane: { apiServer }, oidc }, check) => {
  if (oidc.mode === "None") return;
  check.each(apiServer.extraArgs, (argument, index) => {
    // Only the flag's name is shown, as its value may be a secret.
    const flag = /^--(oidc-[\w-]*|authentication-config)/.exec(argument)?.[0];
    if (flag === undefined) return;
    const remedy = "remove it, or set oidc.mode to None";
    check.error([...API_SERVER, "extraArgs", index], `${flag} conflicts with oidc.mode ${oidc.mode}; ${remedy}`);
  });
};

const customConfig: Rule<KubernetesSpec> = ({ oidc }, check) => {
  const path = ["oidc", "customConfig"];
  const given = [oidc.customConfig.config, oidc.customConfig.secretRef.name].filter((text) => text !== "").length;
  if (oidc.mode !== "CustomConfig") {
    if (given > 0) check.warn("no-effect", path, `is not read in mode ${oidc.mode}; remove it, or use CustomConfig`);
  } else if (given !== 1) {
    check.error(path, `has ${given === 0 ? "neither config nor" : "both config and"} secretRef.name; set exactly one`);
  }
};

const mode: Rule<KubernetesSpec> = ({ oidc }, check) => {
  if (oidc.mode === "System") {
    const message = "System fails unless the cloud has OIDC switched on; check that, or use CustomConfig";
    check.warn("needs-platform-oidc", ["oidc", "mode"], message);
  } else if (oidc.mode === "None" && oidc.users.length > 0) {
    check.warn("no-effect", ["oidc", "users"], "gives nobody access in mode None; set oidc.mode");
  }
};

export const apiServerRules = [volumes, mounts, flags, customConfig, mode];
