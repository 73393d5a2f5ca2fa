import type { Mention } from "../../model/facts.js";
import type { RepositoryView } from "./language.js";

/** What a file declares so that others find its mentions. No language has a name with a space. */
export function sharedName(form: string, name: string): string {
  return `${form} ${name}`;
}

export function mentionsIn(path: string, form: string, repository: RepositoryView): Mention[] {
  return (repository.linkage(path).mentions ?? []).filter((mention) => mention.form === form);
}

/** The files that share mentions of the form, or of one name in it, in path order. */
export function filesSharing(form: string, repository: RepositoryView, name = ""): string[] {
  return repository.declaring(sharedName(form, name)).map(({ path }) => path);
}

/** All the shared mentions of a form, each with its file. */
export function sharedMentions(
  form: string,
  repository: RepositoryView,
): readonly (Mention & { readonly path: string })[] {
  return repository.memo(`mentions:${form}`, () =>
    filesSharing(form, repository).flatMap((path) =>
      mentionsIn(path, form, repository).map((mention) => ({ ...mention, path })),
    ),
  );
}
