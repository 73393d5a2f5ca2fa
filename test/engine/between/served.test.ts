import { expect, test } from "vitest";
import { routesServedBy } from "../../support/between.js";

const SERVERS: Record<string, [Record<string, string>, string[]]> = {
  "Express, with routers mounted through modules": [
    {
      "app.js": `const app = express();\napp.use("/api", auth, require("./routes"));\napp.get("env");`,
      "routes/index.js": `const router = require("express").Router();\nconst articles = require("./articles");\nrouter.use("/articles", articles);\nmodule.exports = router;`,
      "routes/articles.js": `const router = express.Router();
        // router.get("/old", list);
        router.get("/feed", auth, (req, res) => res.json(cache.get("/feed")));
        router.route("/:slug(\\\\w+)").get(show).put(update);
        router.delete(["/:slug/a", "/:slug/b/:id?"], remove);
        module.exports = router;`,
    },
    [
      "GET /api/articles/feed",
      "GET /api/articles/:slug",
      "PUT /api/articles/:slug",
      "DELETE /api/articles/:slug/a",
      "DELETE /api/articles/:slug/b/:id?",
    ],
  ],
  "Express, with a router that a function makes, and one that a test mounts": [
    {
      "src/app.ts": `import { tags } from "./tags";\nconst app = express();\nconst PREFIX = "/v2";\napp.use(\`\${PREFIX}/tags\`, tags(db));`,
      "src/tags.ts": `export function tags(db) {\n  const router = Router();\n  router.get("/", list);\n  return router;\n}`,
      "test/tags.test.ts": `import { tags } from "../src/tags";\nconst app = express();\napp.use("/t", tags());`,
    },
    ["GET /v2/tags"],
  ],
  "Fastify's plugins": [
    {
      "app.ts": `import users from "./users";\nconst app = Fastify();\napp.register(users, { prefix: "/users" });
        app.register(async (child) => { child.get("/ping", async (request) => "pong"); }, { prefix: "/v1" });`,
      "users.ts": `export default async function users(fastify) {\n  fastify.route({ method: ["GET", "PUT"], url: "/:id", handler });\n}`,
    },
    ["GET /v1/ping", "GET /users/:id", "PUT /users/:id"],
  ],
  "Hono and Koa": [
    {
      "hono.ts": `const books = new Hono().get("/", (c) => c.json([])).post("/:id", add);\nconst app = new Hono().basePath("/api");\napp.route("/books", books);`,
      "koa.ts": `const pets = new Router({ prefix: "/pets" });\npets.get("/:id", show);\nconst root = new Router();\nroot.use("/v1", pets.routes());`,
    },
    ["GET /api/books", "POST /api/books/:id", "GET /v1/pets/:id"],
  ],
  Nest: [
    {
      "src/main.ts": `app.setGlobalPrefix("api");`,
      "src/a.ts": `@Controller({ path: "articles" })\n@UseGuards(Jwt())\nexport class A {\n  @Get("feed")\n  @ApiOk({ a: 1 })\n  feed() {}\n  @Post()\n  add() {}\n}`,
    },
    ["GET /api/articles/feed", "POST /api/articles"],
  ],
  "files of Next, SvelteKit and Nuxt": [
    {
      "app/(shop)/api/orders/[id]/route.ts": `export async function GET() {}\nexport const DELETE = () => {};`,
      "pages/api/files/[...path].ts": `export default function handler() {}`,
      "server/api/tags/index.post.ts": `export default defineEventHandler(() => {});`,
      "src/routes/feed/+server.js": `export function GET() {}`,
    },
    [
      "GET /api/orders/:id",
      "DELETE /api/orders/:id",
      "ANY /api/files/*",
      "POST /api/tags",
      "GET /feed",
    ],
  ],
  "Flask, with a blueprint that another file imports": [
    {
      "app/__init__.py": `def create():\n    app = Flask(__name__)\n    from app.api import bp as api\n    app.register_blueprint(api, url_prefix="/api")`,
      "app/api/__init__.py": `bp = Blueprint("api", __name__, url_prefix="/replaced")`,
      "app/api/users.py": `from app.api import bp\n@bp.route("/users/<int:id>", methods=["GET", "PUT"])\n@login\ndef user(id): pass\n@mock.patch("a.b")\ndef other(): pass`,
    },
    ["GET /api/users/:id", "PUT /api/users/:id"],
  ],
  "Flask-RESTful": [
    {
      "api.py": `bp = Blueprint("a", __name__, url_prefix="/a")\napi = Api(bp)\napi.add_resource(Bill, "/bills/<id>")`,
    },
    ["ANY /a/bills/:id"],
  ],
  FastAPI: [
    {
      "app/__init__.py": "",
      "app/api.py": `from app import items\nrouter = APIRouter()\nrouter.include_router(items.router, prefix="/v1")`,
      "app/items.py": `router = APIRouter(prefix="/items")\n@router.get("")\ndef all(): pass\n@router.put(\n  "/{id}/file/{rest:path}",\n)\nasync def put(): pass`,
    },
    ["GET /v1/items", "PUT /v1/items/:id/file/*"],
  ],
  "Django and its REST framework": [
    {
      "blog/__init__.py": "",
      "blog/urls.py": `from .views import Posts\nrouter = DefaultRouter()\nrouter.register(r"posts", Posts)\nurlpatterns = [\n  re_path(r"^old/(?P<slug>[-\\w]+)/$", old),\n  path("a/", include([path("<int:pk>/", one)])),\n  path("", include(router.urls)),\n]`,
      "blog/views.py": `class Posts(ViewSet):\n    @action(detail=True, methods=["post"])\n    def publish(self): pass`,
      "urls.py": `urlpatterns = [path("api/", include("blog.urls"))]`,
    },
    [
      "GET /api/posts",
      "POST /api/posts",
      "GET /api/posts/:pk",
      "PUT /api/posts/:pk",
      "PATCH /api/posts/:pk",
      "DELETE /api/posts/:pk",
      "ANY /api/old/:slug",
      "ANY /api/a/:pk",
      "POST /api/posts/:pk/publish",
    ],
  ],
  Rails: [
    {
      "config/routes.rb": `Rails.application.routes.draw do
  namespace :api do
    resources :articles, param: :slug, only: %i[index] do
      resource :favorite, only: [:create]
      get :feed, on: :collection
      member do
        post "publish"
      end
    end
    draw :admin
  end
  get "up" => "health#show"
end`,
      "config/routes/admin.rb": `resources :bans, only: :destroy`,
    },
    [
      "GET /api/articles",
      "POST /api/articles/:slug/favorite",
      "GET /api/articles/feed",
      "POST /api/articles/:slug/publish",
      "GET /up",
      "DELETE /api/bans/:id",
    ],
  ],
  "Laravel and Symfony": [
    {
      "bootstrap/app.php": `<?php\nreturn Application::configure()->withRouting(api: __DIR__.'/../routes/api.php')->create();`,
      "routes/api.php": `<?php\nRoute::middleware('auth')->prefix('v1')->group(function () {\n  Route::get('feed/{page?}', [Feed::class, 'index']);\n  Route::apiResource('posts.comments', Comments::class)->only(['store']);\n});\nRoute::post('/login', 'Auth@login');`,
      "src/Blog.php": `<?php\n#[Route('/blog')]\nclass Blog {\n  #[Route('/{slug}', methods: ['GET'])]\n  public function show() {}\n}`,
    },
    [
      "GET /api/v1/feed/:page?",
      "POST /api/v1/posts/:id/comments",
      "POST /api/login",
      "GET /blog/:slug",
    ],
  ],
  "Spring, JAX-RS and Ktor": [
    {
      "A.java": `@RestController\n@RequestMapping(path = "/articles", produces = "a/b")\npublic class A {\n  @GetMapping({"/feed", "/new"})\n  List<X> feed() {}\n  static class Dto {}\n  @RequestMapping(value = "/{id:\\\\d+}", method = RequestMethod.PUT)\n  void put() {}\n  @PostMapping\n  void add() {}\n}`,
      "B.java": `@Path("/books")\nclass B {\n  @GET\n  @Path("{id}")\n  Book one() {}\n}`,
      "C.kt": `import io.ktor.server.routing.*\nfun Route.c() {\n  route("/cars") {\n    get { }\n    delete("{id}") { }\n  }\n}`,
    },
    [
      "GET /articles/feed",
      "GET /articles/new",
      "PUT /articles/:id",
      "POST /articles",
      "GET /books/:id",
      "GET /cars",
      "DELETE /cars/:id",
    ],
  ],
  "Go's routers, handed from function to function": [
    {
      "go.mod": "module example.com/a\n",
      "chi.go": `package main\nimport "github.com/go-chi/chi"\nfunc routes() {\n\tr := chi.NewRouter()\n\tr.Route("/cars", func(r chi.Router) {\n\t\tr.With(page).Get("/", list)\n\t})\n\tr.Mount("/admin", admin())\n}\nfunc admin() chi.Router {\n\tr := chi.NewRouter()\n\tr.Delete("/{id}", ban)\n\treturn r\n}`,
      "main.go": `package main\nimport (\n"example.com/a/users"\n"github.com/gin-gonic/gin"\n)\nfunc main() {\n\tr := gin.Default()\n\tv1 := r.Group("/api")\n\tusers.Register(v1.Group("/users"))\n}`,
      "std.go": `package main\nimport "net/http"\nfunc std() {\n\tmux := http.NewServeMux()\n\tmux.HandleFunc("GET /posts/{id}", show)\n\tr.HandleFunc("/tags", add).Methods(http.MethodPost)\n}`,
      "users/users.go": `package users\nimport "github.com/gin-gonic/gin"\nfunc Register(g *gin.RouterGroup) {\n\tg.GET("/:name", show)\n}`,
    },
    ["GET /cars", "DELETE /admin/:id", "GET /posts/:id", "POST /tags", "GET /api/users/:name"],
  ],
  "ASP.NET": [
    {
      "A.cs": `[ApiController]\n[Route("api/[controller]")]\npublic class OrdersController : ControllerBase {\n  [HttpGet("{id:int}", Name = "One")]\n  public Order One(int id) => null;\n  [HttpPost, Route("~/checkout")]\n  public void Pay() {}\n}`,
      "Program.cs": `var todos = app.MapGroup("/todos").WithTags("t");\ntodos.MapDelete("/{id}", Remove);`,
    },
    ["GET /api/Orders/:id", "POST /checkout", "DELETE /todos/:id"],
  ],
  "axum and Actix": [
    {
      "Cargo.toml": `[package]\nname = "a"`,
      "src/actix.rs": `use actix_web::*;\n#[get("/{id}")]\nasync fn show() {}\nfn config(c: &mut C) {\n    c.service(web::scope("/cars").service(show).route("", web::post().to(add)));\n}`,
      "src/main.rs": `use axum::Router;\nmod users;\nfn app() -> Router {\n    Router::new().nest("/api", users::router()).nest("/x", Router::new().route("/y", any(y)))\n}`,
      "src/users.rs": `use axum::Router;\npub fn router() -> Router {\n    Router::new().route("/users/{id}", get(show).delete(remove))\n}`,
    },
    ["POST /cars", "GET /cars/:id", "ANY /x/y", "GET /api/users/:id", "DELETE /api/users/:id"],
  ],
  "nothing in a mock, a comment or a string": [
    {
      "mocks.ts": `import { http } from "msw";\nserver.get("/a", (req) => {});`,
      "docs.py": `"""\n@app.route("/a")\n"""`,
      "text.ts": `const help = 'app.get("/a", handler)';`,
    },
    [],
  ],
};

test.each(Object.entries(SERVERS))("%s", async (_, [contents, expected]) => {
  expect(await routesServedBy(contents)).toEqual(expected);
});

test("routers that mount each other give each route once", async () => {
  const app = `const a = Router();\nconst b = Router();\na.use("/b", b);\nb.use("/a", a);\na.get("/x", show);`;
  expect(await routesServedBy({ "app.js": app })).toHaveLength(1);
});
