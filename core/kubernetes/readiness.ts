export interface Readiness {
  readonly ready: boolean;
  /** The platform's own words, where it has any. */
  readonly message: string;
}
