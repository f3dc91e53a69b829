/** The placeholders for values that a report does not show. */
export const MARKS = { secret: "(secret)", hidden: "(hidden)", unknown: "(known after apply)" } as const;
