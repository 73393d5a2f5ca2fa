import { messageOf } from "../../model/errors.js";
import { NO_LINKAGE, type SourceFacts } from "../../model/facts.js";
import type { Degradation } from "../../model/files.js";
import { HAS_ROUTES } from "../../model/routes.js";
import { withConventions } from "../conventions/registry.js";
import { GrammarUnavailable, ParseTimeout, withParser } from "../languages/parsing.js";
import { parsedLanguage } from "../languages/registry.js";
import { ParserTrap } from "../languages/runtimes.js";
import type { ParsedManifest } from "../manifests/format.js";
import { manifestFormatWithId } from "../manifests/registry.js";
import { isGuide } from "../secrets/names.js";
import type { Document } from "../snapshot/document-table.js";
import {
  DECLARES_FIELD,
  definitionsLine,
  type DocumentBatch,
  type RecordKind,
} from "../snapshot/documents.js";
import { recordBlocks } from "../snapshot/records.js";
import { symbolsLine } from "../snapshot/symbol-records.js";
import { chunkStarts } from "../terms/chunks.js";
import { definedKeysOf, FILE_FIELDS } from "../terms/fields.js";
import { TermScanner } from "../terms/scanner.js";
import { admit } from "./admission.js";
import { type Batch, type BatchFile, readingName } from "./batch.js";
import { hasGeneratedNotice, isBuiltStylesheet, looksMinified } from "./machine-written.js";

/** A bundle's one-letter names help nobody, and from this size they take long to parse. */
const UNPARSED_MINIFIED_CHARACTERS = 100_000;

const NO_FACTS: SourceFacts = { definitions: [], linkage: NO_LINKAGE };
const NO_RECORDS = { definitions: "", linkages: "", manifests: "", symbols: "" };

interface Extracted {
  readonly document: Document;
  readonly records: Record<RecordKind, string>;
}

const scanner = new TermScanner();

/** Runs in a parser process, one batch at a time. */
export async function extractBatch(batch: Batch): Promise<DocumentBatch> {
  const extracted: Extracted[] = [];
  for (const file of batch.files) extracted.push(await extractFile(file, batch));
  const blocks = (kind: RecordKind): DocumentBatch["records"][RecordKind] =>
    recordBlocks(extracted.map(({ records }) => records[kind]));
  return {
    documents: extracted.map(({ document }) => document),
    records: {
      definitions: blocks("definitions"),
      linkages: blocks("linkages"),
      manifests: blocks("manifests"),
      symbols: blocks("symbols"),
    },
    terms: scanner.take(),
  };
}

async function extractFile(file: BatchFile, batch: Batch): Promise<Extracted> {
  if (file.bytes === undefined) {
    const document = { ...blankDocument(file), ...scanTerms("", [0], NO_FACTS) };
    return { document: { ...document, degraded: "too-large" }, records: NO_RECORDS };
  }
  const admission = admit(file.bytes, file.language);
  if (admission.kind === "skipped") {
    return { document: { ...blankDocument(file), notText: admission.reason }, records: NO_RECORDS };
  }
  if (file.mustBeGuide && !isGuide(admission.text)) {
    return { document: { ...blankDocument(file), notText: "secret" }, records: NO_RECORDS };
  }

  const { text, redactions, utf8, language } = admission;
  const asRead = { ...file, language };
  const lineStarts = lineStartsOf(text);
  const lines = text === "" ? 0 : lineStarts.length;
  const minified = looksMinified(text, lines, language) || isBuiltStylesheet(text, language);
  const parsed = await parseSource(text, asRead, minified, batch);
  const facts = typeof parsed === "string" ? NO_FACTS : parsed;
  const manifest = batch.wordsOnly ? undefined : await parseManifest(text, file);
  return {
    document: {
      ...blankDocument(file),
      ...scanTerms(text, lineStarts, facts),
      lines,
      utf8,
      redactions,
      degraded: typeof parsed === "string" ? parsed : undefined,
      generated: minified || hasGeneratedNotice(text, language),
      statedLanguage: language === file.language ? undefined : language,
      manifestFormat: manifest === undefined ? undefined : file.manifestFormat,
    },
    records: {
      definitions: definitionsLine(facts.definitions),
      linkages: facts.linkage === NO_LINKAGE ? "" : JSON.stringify(facts.linkage),
      manifests: manifest === undefined ? "" : JSON.stringify(manifest),
      symbols: typeof parsed === "string" ? "" : symbolsRecord(text, asRead, facts),
    },
  };
}

function blankDocument(file: BatchFile): Document {
  return {
    blob: file.blob,
    reading: readingName(file),
    statedLanguage: undefined,
    notText: undefined,
    bytes: file.size,
    lines: 0,
    utf8: true,
    redactions: 0,
    degraded: undefined,
    generated: false,
    manifestFormat: undefined,
    chunkLengths: [],
    fieldLengths: [],
    definedKeys: [],
  };
}

function lineStartsOf(text: string): number[] {
  const starts = [0];
  let end = text.indexOf("\n");
  for (; end >= 0 && end < text.length - 1; end = text.indexOf("\n", end + 1)) starts.push(end + 1);
  return starts;
}

async function parseSource(
  text: string,
  file: BatchFile,
  minified: boolean,
  batch: Batch,
): Promise<SourceFacts | Degradation> {
  if (batch.wordsOnly) return "parse-failed";
  const language = parsedLanguage(file.language);
  const isBundle =
    minified && (file.language === "css" || text.length > UNPARSED_MINIFIED_CHARACTERS);
  if (language !== undefined && isBundle) return "minified";
  try {
    const facts =
      language &&
      (await withParser(batch.parseMilliseconds, (parse) =>
        language.extract(text, file.language, parse),
      ));
    return withConventions(facts ?? NO_FACTS, text, file.language);
  } catch (error) {
    // A grammar that does not load is a broken installation, not a fault of this file.
    if (error instanceof GrammarUnavailable || error instanceof ParserTrap) throw error;
    return error instanceof ParseTimeout ? "parse-timeout" : "parse-failed";
  }
}

/** A file whose names cannot be read keeps its outline and its links. */
function symbolsRecord(
  text: string,
  { language }: BatchFile,
  { definitions }: SourceFacts,
): string {
  try {
    const symbols = parsedLanguage(language)?.scan(text, language, definitions);
    return symbols === undefined ? "" : symbolsLine(symbols);
  } catch {
    return "";
  }
}

async function parseManifest(
  text: string,
  file: BatchFile,
): Promise<ParsedManifest<unknown> | undefined> {
  if (file.manifestFormat === undefined) return undefined;
  try {
    return await manifestFormatWithId(file.manifestFormat)!.parse(text);
  } catch (error) {
    return { digest: { problem: messageOf(error).split("\n", 1)[0]! } };
  }
}

function scanTerms(
  text: string,
  lineStarts: readonly number[],
  facts: SourceFacts,
): Pick<Document, "chunkLengths" | "fieldLengths" | "definedKeys"> {
  // The fields go into the file's first chunk.
  const fieldLengths = FILE_FIELDS.map((field) => {
    let length = 0;
    for (const definition of facts.definitions) {
      const terms = field.termsOf(definition);
      for (const term of terms) scanner.addTerm(field.name, term);
      length += terms.length;
    }
    return length;
  });
  for (const name of facts.linkage.declares) scanner.addTerm(DECLARES_FIELD, name);
  if (facts.linkage.routes) scanner.addTerm(DECLARES_FIELD, HAS_ROUTES);

  const offsets = chunkStarts(lineStarts.length, facts.definitions).map(
    (line) => lineStarts[line - 1] ?? text.length,
  );
  const chunkLengths = offsets.map((start, chunk) => {
    const length = scanner.addText(text, start, offsets[chunk + 1] ?? text.length);
    scanner.closeChunk();
    return length;
  });
  return { chunkLengths, fieldLengths, definedKeys: definedKeysOf(facts.definitions) };
}
