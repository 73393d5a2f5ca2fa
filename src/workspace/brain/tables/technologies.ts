import type { Ecosystem } from "./ecosystems.js";

export type Purpose =
  "framework" | "library" | "data" | "messaging" | "service" | "styling" | "build" | "testing";

/**
 * One row a technology: `label | what it is | packages`. A package that ends in `*` is a prefix.
 * Linters and formatters are not here: their configuration is better evidence than a dependency.
 */
export const TECHNOLOGIES: Record<Ecosystem, Partial<Record<Purpose, string>>> = {
  npm: {
    framework: `
      Next.js | React framework | next
      Nuxt | Vue framework | nuxt
      SvelteKit | Svelte framework | @sveltejs/kit
      Remix | React framework | @remix-run/react
      Astro | web framework | astro
      Gatsby | site generator | gatsby
      React | UI framework | react
      React Native | mobile framework | react-native
      Expo | mobile framework | expo
      Vue | UI framework | vue
      Svelte | UI framework | svelte
      Angular | UI framework | @angular/core
      Solid | UI framework | solid-js
      Preact | UI framework | preact
      Lit | UI framework | lit
      Ember | UI framework | ember-source
      Electron | desktop framework | electron
      Express | web framework | express
      Fastify | web framework | fastify
      Koa | web framework | koa
      Hono | web framework | hono
      hapi | web framework | @hapi/hapi
      NestJS | server framework | @nestjs/core
      AdonisJS | server framework | @adonisjs/core
      tRPC | API framework | @trpc/server
      Apollo Server | GraphQL server | @apollo/server apollo-server apollo-server-express`,
    library: `
      Redux | state management | redux
      Redux Toolkit | state management | @reduxjs/toolkit
      Zustand | state management | zustand
      Pinia | state management | pinia
      MobX | state management | mobx
      TanStack Query | data fetching | @tanstack/react-query @tanstack/vue-query
      React Router | routing | react-router react-router-dom
      TanStack Router | routing | @tanstack/react-router
      RxJS | reactive streams | rxjs
      GraphQL | query language | graphql
      Zod | validation | zod
      Socket.IO | realtime transport | socket.io
      Commander | command-line parser | commander
      Passport | authentication | passport
      Auth.js | authentication | next-auth @auth/core
      pino | logging | pino
      winston | logging | winston`,
    data: `
      Prisma | ORM | @prisma/client prisma
      Drizzle | ORM | drizzle-orm
      TypeORM | ORM | typeorm
      Sequelize | ORM | sequelize
      Knex | query builder | knex
      Kysely | query builder | kysely
      Mongoose | MongoDB object mapper | mongoose
      pg | PostgreSQL client | pg
      Postgres.js | PostgreSQL client | postgres
      mysql2 | MySQL client | mysql2
      better-sqlite3 | SQLite driver | better-sqlite3
      mongodb | MongoDB driver | mongodb
      ioredis | Redis client | ioredis
      node-redis | Redis client | redis`,
    messaging: `
      BullMQ | job queue | bullmq
      KafkaJS | Kafka client | kafkajs
      amqplib | AMQP client | amqplib`,
    service: `
      Stripe SDK | payments | stripe
      AWS SDK | cloud services | aws-sdk @aws-sdk/client-*
      Firebase SDK | backend services | firebase firebase-admin
      Supabase SDK | backend services | @supabase/supabase-js
      Sentry SDK | error reporting | @sentry/node @sentry/react @sentry/browser @sentry/nextjs`,
    styling: `
      Tailwind CSS | styling | tailwindcss
      Material UI | components | @mui/material
      Chakra UI | components | @chakra-ui/react
      styled-components | styling | styled-components
      Bootstrap | styling | bootstrap`,
    build: `
      TypeScript | compiler | typescript
      Vite | build tool | vite
      webpack | bundler | webpack
      Rollup | bundler | rollup
      Rolldown | bundler | rolldown
      esbuild | bundler | esbuild
      Parcel | bundler | parcel
      tsup | bundler | tsup
      Babel | compiler | @babel/core
      Turborepo | monorepo task runner | turbo
      Nx | monorepo task runner | nx
      Lerna | monorepo tool | lerna`,
    testing: `
      Vitest | test runner | vitest
      Jest | test runner | jest
      Mocha | test runner | mocha
      AVA | test runner | ava
      Jasmine | test runner | jasmine jasmine-core
      Karma | browser test runner | karma
      tap | test runner | tap
      QUnit | test runner | qunit
      Playwright | browser tests | @playwright/test playwright playwright-chromium
      Cypress | browser tests | cypress`,
  },
  python: {
    framework: `
      Django | web framework | django
      Django REST framework | API framework | djangorestframework
      Flask | web framework | flask
      FastAPI | web framework | fastapi
      Starlette | web framework | starlette
      Litestar | web framework | litestar
      Tornado | web framework | tornado
      Twisted | networking framework | twisted
      aiohttp | HTTP client and server | aiohttp
      Streamlit | app framework | streamlit
      Scrapy | crawling framework | scrapy
      PyTorch | machine learning | torch
      TensorFlow | machine learning | tensorflow
      JAX | machine learning | jax
      Airflow | workflow framework | apache-airflow`,
    library: `
      Pydantic | validation | pydantic
      NumPy | arrays | numpy
      SciPy | scientific computing | scipy
      pandas | data frames | pandas
      Polars | data frames | polars
      scikit-learn | machine learning | scikit-learn
      Transformers | machine learning | transformers
      Click | command-line parser | click
      Typer | command-line parser | typer
      Jinja | templates | jinja2
      Werkzeug | WSGI toolkit | werkzeug
      Requests | HTTP client | requests
      HTTPX | HTTP client | httpx
      Gunicorn | application server | gunicorn
      Uvicorn | application server | uvicorn`,
    data: `
      SQLAlchemy | ORM | sqlalchemy
      SQLModel | ORM | sqlmodel
      Alembic | database migrations | alembic
      Psycopg | PostgreSQL client | psycopg psycopg2 psycopg2-binary
      asyncpg | PostgreSQL client | asyncpg
      PyMongo | MongoDB driver | pymongo
      redis-py | Redis client | redis`,
    messaging: `
      Celery | task queue | celery
      RQ | task queue | rq`,
    service: `
      Boto3 | AWS SDK | boto3
      Stripe SDK | payments | stripe
      Sentry SDK | error reporting | sentry-sdk`,
    testing: `
      pytest | test runner | pytest
      Hypothesis | property tests | hypothesis`,
  },
  go: {
    framework: `
      Gin | web framework | github.com/gin-gonic/gin
      Echo | web framework | github.com/labstack/echo*
      Fiber | web framework | github.com/gofiber/fiber*
      chi | HTTP router | github.com/go-chi/chi*
      Gorilla Mux | HTTP router | github.com/gorilla/mux
      gRPC | RPC framework | google.golang.org/grpc
      Cobra | command-line framework | github.com/spf13/cobra
      controller-runtime | Kubernetes controller framework | sigs.k8s.io/controller-runtime`,
    library: `
      zap | logging | go.uber.org/zap
      Viper | configuration | github.com/spf13/viper
      client-go | Kubernetes client | k8s.io/client-go
      Prometheus client | metrics | github.com/prometheus/client_golang
      OpenTelemetry | tracing | go.opentelemetry.io/otel`,
    data: `
      GORM | ORM | gorm.io/gorm
      pgx | PostgreSQL client | github.com/jackc/pgx*
      pq | PostgreSQL client | github.com/lib/pq
      sqlx | SQL library | github.com/jmoiron/sqlx
      go-redis | Redis client | github.com/redis/go-redis* github.com/go-redis/redis*`,
    testing: `
      Testify | test assertions | github.com/stretchr/testify
      Ginkgo | test framework | github.com/onsi/ginkgo*`,
  },
  cargo: {
    framework: `
      Tokio | async runtime | tokio
      axum | web framework | axum
      Actix Web | web framework | actix-web
      Rocket | web framework | rocket
      tonic | gRPC framework | tonic
      Tauri | desktop framework | tauri
      Bevy | game engine | bevy
      Leptos | UI framework | leptos`,
    library: `
      Serde | serialization | serde
      clap | command-line parser | clap
      hyper | HTTP library | hyper
      Tower | service middleware | tower
      reqwest | HTTP client | reqwest
      tracing | diagnostics | tracing
      Rayon | data parallelism | rayon
      PyO3 | Python bindings | pyo3`,
    data: `
      SQLx | SQL library | sqlx
      Diesel | ORM | diesel
      SeaORM | ORM | sea-orm
      rusqlite | SQLite driver | rusqlite`,
    testing: `
      insta | snapshot tests | insta
      proptest | property tests | proptest
      Criterion | benchmarks | criterion`,
  },
  jvm: {
    framework: `
      Spring Boot | application framework | org.springframework.boot*
      Spring | application framework | org.springframework:*
      Quarkus | application framework | io.quarkus*
      Micronaut | application framework | io.micronaut*
      Ktor | web framework | io.ktor*
      Vert.x | reactive toolkit | io.vertx:*
      Dropwizard | web framework | io.dropwizard:*
      http4s | web framework | org.http4s:*
      Play | web framework | org.playframework:sbt-plugin com.typesafe.play:sbt-plugin
      Jetpack Compose | UI framework | androidx.compose*
      Android | mobile platform | com.android.application com.android.library`,
    library: `
      Jackson | JSON | com.fasterxml.jackson.core:*
      Guava | core libraries | com.google.guava:guava
      Lombok | code generation | org.projectlombok:lombok
      Netty | networking | io.netty:*
      Thymeleaf | templates | org.thymeleaf:* org.springframework.boot:spring-boot-starter-thymeleaf`,
    data: `
      Spring Data JPA | persistence | org.springframework.boot:spring-boot-starter-data-jpa
      Hibernate | ORM | org.hibernate:hibernate-core org.hibernate.orm:*
      Flyway | database migrations | org.flywaydb:*
      Liquibase | database migrations | org.liquibase:*
      PostgreSQL JDBC | database driver | org.postgresql:postgresql
      MySQL Connector/J | database driver | com.mysql:mysql-connector-j mysql:mysql-connector-java
      H2 | embedded database | com.h2database:h2`,
    messaging: `
      Kafka client | messaging | org.apache.kafka:* org.springframework.kafka:*`,
    testing: `
      JUnit | test runner | org.junit.jupiter:* org.junit:* junit:junit
      ScalaTest | test runner | org.scalatest:*
      MUnit | test runner | org.scalameta:munit*
      Kotest | test runner | io.kotest:*
      TestNG | test runner | org.testng:testng
      Mockito | mocks | org.mockito:*
      Testcontainers | integration tests | org.testcontainers:*`,
  },
  swift: {
    framework: `
      Vapor | web framework | vapor
      The Composable Architecture | application framework | swift-composable-architecture`,
    library: `
      Alamofire | HTTP client | alamofire`,
  },
  pub: {
    framework: `
      Flutter | UI framework | flutter`,
    library: `
      Bloc | state management | flutter_bloc
      Riverpod | state management | flutter_riverpod hooks_riverpod
      Dio | HTTP client | dio`,
  },
  dotnet: {
    framework: `
      ASP.NET Core | web framework | microsoft.aspnetcore.*
      Avalonia | UI framework | avalonia
      .NET MAUI | UI framework | microsoft.maui.controls`,
    library: `
      Serilog | logging | serilog
      Serilog for ASP.NET Core | logging | serilog.aspnetcore
      MediatR | mediator | mediatr
      Json.NET | JSON | newtonsoft.json`,
    data: `
      Entity Framework Core | ORM | microsoft.entityframeworkcore*
      Dapper | SQL mapper | dapper
      Npgsql | PostgreSQL client | npgsql*`,
    testing: `
      xUnit | test runner | xunit xunit.v3
      NUnit | test runner | nunit
      MSTest | test runner | mstest mstest.testframework`,
  },
  ruby: {
    framework: `
      Ruby on Rails | web framework | rails railties
      Sinatra | web framework | sinatra
      Hanami | web framework | hanami
      Grape | API framework | grape`,
    library: `
      Puma | application server | puma
      Devise | authentication | devise
      Liquid | templates | liquid`,
    data: `
      pg | PostgreSQL client | pg
      mysql2 | MySQL client | mysql2
      sqlite3 | SQLite driver | sqlite3
      Sequel | ORM | sequel
      redis-rb | Redis client | redis`,
    messaging: `
      Sidekiq | job queue | sidekiq`,
    testing: `
      RSpec | test runner | rspec rspec-rails rspec-core
      Minitest | test runner | minitest
      test-unit | test runner | test-unit
      Cucumber | acceptance tests | cucumber`,
  },
  mix: {
    framework: `
      Phoenix | web framework | phoenix
      Phoenix LiveView | UI framework | phoenix_live_view
      Ash | application framework | ash`,
    library: "Absinthe | GraphQL server | absinthe",
    data: "Ecto | database toolkit | ecto ecto_sql",
    messaging: "Oban | job queue | oban",
  },
  luarocks: {
    framework: "Lapis | web framework | lapis",
    testing: "Busted | test runner | busted",
  },
  php: {
    framework: `
      Laravel | web framework | laravel/framework
      Symfony | web framework | symfony/framework-bundle
      Slim | web framework | slim/slim
      CakePHP | web framework | cakephp/cakephp
      Yii | web framework | yiisoft/yii2
      Drupal | content framework | drupal/core drupal/core-recommended`,
    library: `
      Twig | templates | twig/twig
      Guzzle | HTTP client | guzzlehttp/guzzle
      Monolog | logging | monolog/monolog
      Symfony Console | command-line library | symfony/console`,
    data: `
      Doctrine | ORM | doctrine/orm`,
    testing: `
      PHPUnit | test runner | phpunit/phpunit
      Symfony's PHPUnit Bridge | test runner | symfony/phpunit-bridge
      Pest | test runner | pestphp/pest`,
  },
  cmake: {
    framework: `
      Qt | UI framework | qt5 qt6
      gRPC | RPC framework | grpc`,
    library: `
      Boost | core libraries | boost
      OpenSSL | cryptography | openssl
      Protocol Buffers | serialization | protobuf
      OpenCV | computer vision | opencv`,
    testing: `
      GoogleTest | test runner | gtest googletest
      Catch2 | test runner | catch2
      doctest | test runner | doctest`,
  },
};
