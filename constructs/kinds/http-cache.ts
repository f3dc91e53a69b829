import type { Construct } from "constructs";
import { httpCache } from "../../platform/kinds/http-cache";
import type { Endpoint } from "../../platform/outputs";
import { Application, type PropsOf } from "../tenant/application";

export type HTTPCacheProps = PropsOf<typeof httpCache>;

/** A caching HTTP proxy. */
export class HTTPCache extends Application {
  constructor(scope: Construct, id: string, props: HTTPCacheProps = {}) {
    super(scope, id, httpCache, props);
  }

  /** The proxy. */
  get endpoint(): Endpoint {
    return this.service("primary");
  }
}
