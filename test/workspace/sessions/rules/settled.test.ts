import { expect, test } from "vitest";
import { mayBeSettledBy } from "../../../../src/workspace/sessions/rules/settled.js";

const DECISIONS = Object.entries({
  card: [
    "Refunds go to the original payment method",
    "Store credit caused chargebacks. A card refund goes back to that card.",
  ],
  ledger: [
    "A refund is a new ledger row, never an edit of the order",
    "Finance audits the ledger.",
  ],
  money: ["Store money amounts as integer cents", "Floats lose precision in rounding."],
  utc: ["Timestamps are stored in UTC", "Convert to the user's time zone only for display."],
  soft: [
    "Users are soft-deleted, with a deleted_at column",
    "Support restores accounts within 30 days.",
  ],
  cursor: ["List endpoints use cursor pagination", "Offset pagination is slow on large tables."],
  http: ["Use native fetch for HTTP calls, and no axios", "One dependency fewer."],
  exceed: ["May a refund exceed the order total? Never.", "Answered by lead."],
  retry: ["Failed webhooks are retried five times with exponential backoff", ""],
  logs: ["Never log email addresses or other personal data", "GDPR. Log the user id."],
  migrate: [
    "Database migrations must be backward compatible",
    "Drop a column one release after its last use.",
  ],
  tokens: ["Session tokens live in httpOnly cookies", "localStorage is open to XSS."],
}).map(([key, [title, text]]) => ({ key, title: title!, text: text! }));

const pointers = (title: string, text = "") =>
  mayBeSettledBy({ title, text }, DECISIONS).map(({ key }) => key);

test.each([
  ["card", "Should a refund go to store credit or the original payment method?"],
  [
    "card",
    "Where do refunds go?",
    "The customer paid by card. Refund to the original method, or as credit?",
  ],
  ["ledger", "Edit the order or add a ledger row for a refund?"],
  ["money", "Should amounts be floats or integer cents?"],
  ["money", "How to store money", "Decimal, float or integer for the amount column?"],
  ["utc", "Which time zone should timestamps be stored in?"],
  ["soft", "Hard delete or soft delete users?"],
  ["cursor", "Offset or cursor pagination for the invoices endpoint?"],
  ["http", "Can I add axios for HTTP calls?"],
  ["exceed", "Can refunds be larger than the order total?"],
  ["retry", "How many times should a failed webhook be retried?"],
  ["logs", "Is it OK to log the user's email address?"],
  ["migrate", "Can this migration drop the legacy column?", "It would not be backward compatible."],
  ["tokens", "Should session tokens go in localStorage or cookies?"],
])("%s settles: %s", (key, title, text?) => expect(pointers(title, text)).toEqual([key]));

test.each([
  ["Who may approve a refund?"],
  ["Should a refund send an email to the customer?"],
  ["Should cancelled orders be shown in the order list?"],
  ["Which payment provider for Brazil?", "Stripe lacks a local payment method."],
  ["What time should the nightly export run?"],
  ["Can users change their email address?"],
  ["Should the list endpoint need authentication?"],
  ["How are webhook signatures verified?"],
  ["Which log level for failed payments?"],
  ["How long until a session token expires?"],
  ["The test database is down", "Migrations fail with a refused connection."],
  ["Should the order total include tax?"],
  ["Where should uploaded files be stored?"],
  ["Add a phone column to users?"],
])("nothing settles: %s", (title, text?) => expect(pointers(title, text)).toEqual([]));
