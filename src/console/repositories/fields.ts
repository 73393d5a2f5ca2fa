import type { Field, Variant } from "../forms/fields.js";

const PRIVATE_KEY: Field = {
  name: "private_key",
  label: "Private key",
  kind: "prose",
  required: true,
};

const CREDENTIALS: Record<string, Variant> = {
  token: {
    label: "Access token",
    fields: [
      { name: "token", label: "Token", kind: "secret", required: true },
      {
        name: "username",
        label: "User name",
        kind: "text",
        hint: "Only a Bitbucket API token needs one: the account's email.",
      },
    ],
  },
  ssh_key: { label: "SSH key", fields: [PRIVATE_KEY] },
  github_app: {
    label: "GitHub App",
    fields: [
      { name: "app_id", label: "App id", kind: "number", required: true },
      { name: "installation_id", label: "Installation id", kind: "number", required: true },
      PRIVATE_KEY,
    ],
  },
};

const ADDRESS: Field[] = [
  {
    name: "url",
    label: "Clone URL",
    kind: "text",
    required: true,
    hint: "https or ssh, as you would give it to git clone.",
  },
  { name: "name", label: "Name", kind: "text", hint: "Taken from the URL unless you give one." },
];

function credential(none: string): Field {
  const variants = { "": { label: none, fields: [] }, ...CREDENTIALS };
  return { name: "credential", label: "Credential", kind: "variant", variants };
}

export const CONNECT_FIELDS: readonly Field[] = [
  ...ADDRESS,
  {
    name: "branch",
    label: "Branch",
    kind: "text",
    hint: "The remote's default branch unless you give one.",
  },
  credential("None: the repository is public"),
];

export const CHANGE_FIELDS: readonly Field[] = [...ADDRESS, credential("Keep it as it is")];
