interface Entry {
  readonly value: unknown;
  readonly readsTokens: boolean;
}

/**
 * A cache of what has been computed from an app, so that synth renders each object once. Call `forget` after changing
 * the app, and before reading it anew.
 */
export class Reading {
  private readonly entries = new Map<string, Map<object, Entry>>();
  private tokenReads = 0;

  /** @param isPeek Whether the app is unfinished, so that reading it must not affect what is synthesized. */
  constructor(readonly isPeek = false) {}

  /** The result of `compute`, cached by question and subject. */
  once<T>(question: string, subject: object, compute: () => T): T {
    const known = this.entries.get(question)?.get(subject);
    if (known?.readsTokens) this.noteToken();
    if (known) return known.value as T;

    const before = this.tokenReads;
    const value = compute();
    const answers = this.entries.get(question) ?? new Map<object, Entry>();
    this.entries.set(question, answers.set(subject, { value, readsTokens: this.tokenReads > before }));
    return value;
  }

  /** Records that the current computation depends on a token, which may give another value next time. */
  noteToken(): void {
    this.tokenReads++;
  }

  forget(): void {
    this.entries.clear();
  }

  /** Forgets only what depends on a token. */
  forgetTokens(): void {
    for (const answers of this.entries.values()) {
      for (const [subject, { readsTokens }] of answers) if (readsTokens) answers.delete(subject);
    }
  }
}
