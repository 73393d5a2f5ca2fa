declare module "postcss-scss/lib/scss-tokenize" {
  export default function tokenize(
    input: { css: string; error(message: string): Error },
    options: { ignoreErrors: boolean },
  ): { nextToken(): [type: string, text: string] | undefined };
}
