import type { Platform } from "../../core/platform/releases";
import type { Upstream } from "../../sandbox/api/upstream";

const { TEST_COZYSTACK_API: program, TEST_COZYSTACK_SOURCE: source, TEST_PLATFORM: platform } = process.env;

/** Cozystack's own API server, if the shared sandbox is to run it. See docs/maintainers/sandbox.md. */
export const UPSTREAM: Upstream | undefined = program ? { program, source: source ?? "" } : undefined;

export const SHARED_PLATFORM = (platform ?? "devspace") as Platform;

/** int128/kubelogin, as a file named kubectl-oidc_login. */
export const KUBELOGIN = process.env.KUBELOGIN;
