import type { Kubectl } from "../../../client/api/kubectl";
import { ignoring } from "../../../client/api/failures";

export interface Identity {
  /** Unknown before Kubernetes 1.28. */
  readonly username?: string;
  readonly groups?: readonly string[];
}

/** The user that the API sees. Rejects if the API does not accept the login. */
export async function identify(kubectl: Kubectl): Promise<Identity> {
  const status = await kubectl
    .review<{ userInfo: Identity }>("authentication.k8s.io", "SelfSubjectReview")
    .catch(ignoring("unserved"));
  return status?.userInfo ?? {};
}

export function signedInAs({ username }: Identity): string {
  return username === undefined ? "signed in" : `signed in as ${username}`;
}
