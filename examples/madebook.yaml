# The rules of an online shop, written in TypeScript on Postgres.
#
#   madebook brief "Refund part of an order" --source fixtures/shop --rulebook examples/madebook.yaml
#   madebook apply examples/madebook.yaml

profile:
  mission: Let small brands sell online without running their own payments.
  business_objective: Halve the support tickets about refunds.
  target_date: 2027-03-31

policies:
  - key: new-dependencies
    name: New dependencies need a decision
    severity: medium
    trigger: { kind: dependency_added, except: ["@types/*"] }
    action: require_decision
    description: Each dependency is code that we must patch. Say what it replaces.

  - key: applied-migrations
    name: Migrations are never rewritten
    severity: high
    trigger: { kind: paths, paths: [migrations/], changes: [modified, deleted, renamed] }
    action: remediate
    description: Production has already run them. Restore the file and add a new migration.

  - key: tests-with-code
    name: Code changes come with tests
    severity: low
    trigger: { kind: missing_companion, paths: ["**/src/**/*.ts"], companions: ["*.test.ts"] }
    action: warn

  - key: release-pipeline
    name: Agents leave the release pipeline alone
    severity: critical
    trigger: { kind: paths, paths: [.github/workflows/release.yml] }
    action: hard_stop
    description: It holds the production credentials.

constitution:
  rules:
    - title: Money is a whole number of minor units
      ruling: Amounts are integers with a currency code. Round only in `Money.allocate`.
      rationale: Floating point lost a cent on one in 400 split refunds.
      do_not_use: [decimal.js, big.js]

    - title: One way to the database
      ruling: Queries go through Kysely, in the repository of the package that owns the table.
      rationale: The tenant filter is applied there, and nowhere else.
      do_not_use: [prisma, "@prisma/*", typeorm, sequelize]

    - title: Side effects go through the outbox
      ruling: Write emails and webhooks to the outbox table, in the transaction that causes them.
      rationale: A direct call is lost when the process dies after the commit.
      confidence: medium
      enforced: false

skills:
  - key: migrations
    name: Database migrations
    description: Changing a table, a column or an index
    keywords: [migration, schema, column]
    paths: [migrations/]
    instructions: |
      The old and the new release run side by side during a deploy, so each migration must work
      with both.

      1. Add a column as nullable, or with a default.
      2. Fill it in a job, not in the migration.
      3. Drop a column one release after the last code that reads it.

  - key: payment-calls
    name: Calling the payment provider
    description: Charges, captures and refunds
    keywords: [refund, charge, payment]
    paths: [packages/billing/]
    instructions: |
      Store the intent first, and pass its id as the idempotency key. A timeout is not a failure:
      leave the row pending, and let the provider's webhook settle it.
    examples:
      - title: A refund that is safe to retry
        text: |
          ```ts
          const refund = await refunds.insertPending(order.id, amount);
          await provider.refund(order.chargeId, amount, { idempotencyKey: refund.id });
          ```

skill_router:
  threshold: 0.3
  cap: 5

decisions:
  - key: utc
    title: Times are stored and sent in UTC
    rationale: Only the browser knows the reader's time zone.
    category: convention

  - key: refund-column
    status: superseded
    title: A refund is a column of the order
    category: data

  - key: refund-ledger
    title: A refund is a new ledger row, never an edit of the order
    rationale: Finance reconciles against the ledger, and an order can be refunded many times.
    alternatives: A `refunded_amount` column, which lost updates when two refunds raced.
    category: data
    applies_to: [packages/billing/, issueRefund, refund]
    supersedes: refund-column

missions:
  - key: partial-refunds
    title: Partial refunds
    objective: Support can refund single items of an order without asking an engineer.
    risk: high
    source: { reference: SHOP-412 }
    clauses:
      - text: The refunds of an order never add up to more than was paid, even when two race.
        evidence: [integration_test]
      - text: Tax is refunded in proportion to the items.
        evidence: [unit_test]
      - text: Only staff with the refund permission can issue one.
        evidence: [integration_test, security_review]

brain:
  product:
    - A hosted shop with checkout, invoices and refunds. Each brand is a tenant.
  constraints:
    - Invoices are legal records. Once issued, they are corrected by a credit note only.
  architecture:
    - "`apps/web` calls `packages/billing`, which calls `packages/db`. Imports never run back."
  data_flow:
    - Checkout writes a pending order. The provider's webhook marks it paid.
  stack:
    - TypeScript on Node.js 22
    - PostgreSQL 16, through Kysely
  standards:
    - { category: Testing, text: "Tests run against a real Postgres, with `pnpm test`." }
    - {
        category: Errors,
        text: "Throw a `ShopError` with a code. Never return null for a failure.",
      }
  security:
    - Card numbers never reach our servers or our logs.
    - Every query filters by the tenant of the session, never by one from the request.
  problems:
    - The provider can deliver a webhook twice, or before the call that caused it returns.
    - { text: Invoice numbers had gaps after a rollback., resolved: true }
  preferences:
    - Small pull requests, each of which can be deployed alone.
