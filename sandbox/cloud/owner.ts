/** The tenant's object that a release belongs to. */
export interface Owner {
  readonly namespace: string;
  readonly kind: string;
  readonly name: string;
  /** The name of its HelmRelease. */
  readonly release: string;
}
