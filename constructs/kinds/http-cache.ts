import type { Construct } from "constructs";
import { httpCache } from "../../core/platform/kinds/http-cache";
import type { Endpoint } from "../../core/platform/outputs/outputs";
import { mark } from "../../core/basics/mark";
import { Application } from "../tenant/application";
import type { ObjectProps } from "../tenant/tenant-resource";
import type { HTTPCacheFields } from "./fields/httpcache";

export type HTTPCacheProps = ObjectProps & HTTPCacheFields;

/** A caching HTTP proxy. */
export class HTTPCache extends Application {
  static {
    mark(this, "HTTPCache");
  }

  static readonly kind = "HTTPCache";
  declare readonly kind: "HTTPCache";

  constructor(scope: Construct, id: string, props: HTTPCacheProps = {}) {
    super(scope, id, httpCache, props);
  }

  /** The proxy. */
  get endpoint(): Endpoint {
    return this.service("primary");
  }
}
