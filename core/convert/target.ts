import { isPlatform, type Platform, PLATFORMS } from "../platform/releases";
import { UserError } from "../basics/user-error";
import { listOf, quote } from "../basics/wording";

export type ApiLevel = "v1beta1" | "v1";

/** The version that each family of manifests is upgraded to. An omitted family is left unchanged. */
export interface Target {
  readonly platform?: Platform;
  readonly karpenter?: ApiLevel;
  readonly externalSecrets?: ApiLevel;
}

export const NEWEST: Target = { platform: PLATFORMS.at(-1), karpenter: "v1", externalSecrets: "v1" };

const API_TARGETS = new Map<string, Target>(
  (["v1beta1", "v1"] as const).flatMap((level): [string, Target][] => [
    [level, { karpenter: level, externalSecrets: level }],
    [`karpenter.sh/${level}`, { karpenter: level }],
    [`karpenter.k8s.aws/${level}`, { karpenter: level }],
    [`external-secrets.io/${level}`, { externalSecrets: level }],
  ]),
);

/** Reads the value of `--to`. */
export function parseTarget(to: string | undefined): Target {
  if (to === undefined) return NEWEST;
  const target = isPlatform(to) ? { platform: to } : API_TARGETS.get(to);
  if (target) return target;
  throw new UserError(
    `--to ${quote(to)} is neither a platform (${listOf(PLATFORMS, "or")}) nor an API version (${listOf([...API_TARGETS.keys()].sort(), "or")})`,
  );
}
