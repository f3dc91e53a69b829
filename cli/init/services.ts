/** The CI services that a project can have. Each is a folder of templates/. */
export const CI_SERVICES = ["github", "gitlab"] as const;

export type CiService = (typeof CI_SERVICES)[number];
