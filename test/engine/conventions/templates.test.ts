import { describe, expect, test } from "vitest";
import { impactOf } from "../../../src/engine/graph/impact.js";
import { describeImporters } from "../../../src/engine/section/relations.js";
import { indexOf } from "../../support/indexes.js";
import { outlineOf, targetsOf } from "../../support/linking.js";
import { cases, empty } from "./cases.js";

describe("Django and Jinja", () => {
  const POST = "blog/templates/blog/post.html";
  const site = {
    ...empty(`manage.py blog/__init__.py blog/apps.py blog/urls.py shop/__init__.py ${POST}
      blog/templates/blog/post_list.html blog/templates/base.html pages/base.html docs/lone.html
      blog/templates/both.html shop/templates/both.html blog/templatetags/extras.py blog/static/blog/a.js`),
    "requirements.txt": "django",
    "blog/models.py": "class Post: pass",
    "blog/middleware.py": "class Timing: pass",
    "site/settings.py": `BASE_DIR = Path(__file__).resolve().parent.parent
INSTALLED_APPS = ["shop", "blog"]
TEMPLATES = [{"DIRS": [BASE_DIR / "pages"]}]`,
  };

  cases("blog/views.py", site, [
    [`render(request, "blog/post.html", {})`, POST],
    [`TemplateResponse(request, template="blog/post.html")`, POST],
    [`templates.TemplateResponse("blog/post.html", {"request": r})`, POST],
    [`loader.select_template(["blog/no.html", "blog/post.html", "base.html"])`, POST],
    [`@register.inclusion_tag("blog/post.html")\ndef f(): pass`, POST],
    [`class V:\n    template_name = "blog/post.html"`, POST],
    [`NAME = "blog/post.html"\nget_template(NAME)`, POST],
    [`class V(ListView):\n    model = Post`, "blog/templates/blog/post_list.html"],
    [`class V(DetailView):\n    model = Post`, "post_detail.html: no-such-file"],
    [`render(request, "base.html")`, "pages/base.html"],
    [
      `TemplateResponse(request, self.form_template or [own, "base.html"])`,
      "pages/base.html",
      "own: computed",
    ],
    [`render(request, "both.html")`, "shop/templates/both.html"],
    [`render(request, "post.html")`, "post.html: no-such-file"],
    [`render(request, "lone.html")`, "lone.html: no-such-file"],
    [`render(request, f"blog/{x}.html")`, `f"blog/{x}.html": computed`],
    [`render(request, "admin/login.html")`],
    [
      `# render(request, "base.html")\n"""render(request, "base.html")"""\nx = 'get_template("base.html")'`,
    ],
    [`widget.render("name", "base.html")`],
  ]);

  cases("shop/urls.py", site, [
    [`path("", include("blog.urls"))`, "blog/urls.py"],
    [`path("", include(("blog.gone", "b")))`, "blog.gone: no-such-file"],
    [`INSTALLED_APPS = ["django.contrib.auth", "blog"]`, "blog/__init__.py", "blog/apps.py"],
    [`MIDDLEWARE = [\n  # "blog.urls",\n  "blog.middleware.Timing",\n]`, "blog/middleware.py"],
    [`ROOT_URLCONF = "blog.urls"`, "blog/urls.py"],
    [`a = models.ForeignKey("blog.Post"); b = models.ForeignKey("auth.User")`, "blog/models.py"],
    [`apps.get_model("blog", "Post")`, "blog/models.py"],
    [`AUTH_USER_MODEL = "shop.Post"`, "shop.Post: no-such-file"],
  ]);

  cases("blog/templates/blog/page.html", site, [
    [`{% extends "base.html" %}{%- include 'blog/post.html' with a=b %}`, POST, "pages/base.html"],
    [`{% from "blog/post.html" import a %}`, POST],
    [`{% include "./post.html"%}`, POST],
    [`{% include "no.html" ignore missing %}`],
    [`{% include name %}`, "name: computed"],
    [
      `{% load static extras %}{% static "blog/a.js" %}`,
      "blog/static/blog/a.js",
      "blog/templatetags/extras.py",
    ],
    [`{# {% include "base.html" %} #}{% comment %}{% include "base.html" %}{% endcomment %}`],
  ]);

  cases("pages/base.html", site, [[`{% extends "base.html" %}`, "blog/templates/base.html"]]);
  cases("docs/guide.txt", site, [[`{% extends "base.html" %}`]]);

  test("what lies past the limit of one file is reported", async () => {
    const views = `render(request, "base.html")\n`.repeat(2_001);
    expect(await targetsOf("blog/views.py", { ...site, "blog/views.py": views })).toEqual([
      "pages/base.html",
      "all after the first 2000 (jinja-render): computed",
    ]);
  });

  test("a Flask application's folder comes before its blueprint's", async () => {
    const targets = await targetsOf("app/shop/views.py", {
      ...empty("app/templates/a.html app/shop/pages/a.html app/shop/pages/b.html"),
      "app/__init__.py": "app = Flask(__name__)",
      "app/shop/views.py": `Blueprint("s", __name__, template_folder="pages")
render_template("a.html"); render_template("b.html")`,
    });
    expect(targets).toEqual(["app/shop/pages/b.html", "app/templates/a.html"]);
  });

  test("a change to a base template reaches the views and their tests", async () => {
    const index = await indexOf({
      ...site,
      [POST]: `{% extends "base.html" %}`,
      "blog/views.py": `def show(request): return render(request, "blog/post.html")`,
      "blog/tests.py": "from blog.views import show",
    });
    const { dependents, complete } = impactOf(index, ["pages/base.html"]);
    expect(dependents.map(({ path }) => path)).toEqual([POST, "blog/views.py", "blog/tests.py"]);
    expect(complete).toBe(true);
    expect(impactOf(index, ["docs/lone.html"]).complete).toBe(false);
    expect(describeImporters(index, index.fileAt(POST))).toBe("rendered by blog/views.py");
  });
});

describe("Rails", () => {
  const V = "app/views";
  const app = {
    ...empty(`${V}/posts/index.html.erb ${V}/posts/index.json.jbuilder ${V}/posts/edit.html.haml
      ${V}/posts/about.html.erb ${V}/posts/_post.html.erb ${V}/posts/_form.html.slim ${V}/base/_menu.html.erb
      ${V}/shared/_bar.html.erb ${V}/layouts/wide.html.erb ${V}/user_mailer/hello.text.erb
      app/controllers/admin/users_controller.rb app/controllers/profiles_controller.rb config/routes/api.rb`),
    "app/controllers/base_controller.rb": "class BaseController < ActionController::Base; end",
    "app/controllers/posts_controller.rb": "class PostsController < BaseController; end",
    "app/models/category.rb": "class Category; end",
    "app/models/user.rb": "class User; end",
  };
  const BASE = "app/controllers/base_controller.rb";
  const controller = (body: string) => `class PostsController < BaseController\n${body}\nend`;

  cases("app/controllers/posts_controller.rb", app, [
    [
      controller("def index; end\nprivate\ndef edit; end"),
      BASE,
      `${V}/posts/index.html.erb`,
      `${V}/posts/index.json.jbuilder`,
    ],
    [
      controller("def update\n render :edit, status: 422 unless ok\nend"),
      BASE,
      `${V}/posts/edit.html.haml`,
    ],
    [
      controller(`def a\n render(partial: "shared/bar")\n render json: x\nend`),
      BASE,
      `${V}/shared/_bar.html.erb`,
    ],
    [controller(`layout "wide"\n# render "edit"`), BASE, `${V}/layouts/wide.html.erb`],
    [controller(`def a\n render action: "gone"\nend`), BASE, "gone: no-such-file"],
  ]);
  cases(
    "app/controllers/posts_controller.rb",
    { ...app, "config/routes.rb": `get "a", to: "posts#about"` },
    [[controller(""), BASE, `${V}/posts/about.html.erb`]],
  );
  cases("app/mailers/user_mailer.rb", app, [
    [
      "class UserMailer < ApplicationMailer\n def hello; end\nend",
      `${V}/user_mailer/hello.text.erb`,
    ],
  ]);
  cases(`${V}/posts/show.html.erb`, app, [
    [
      `<%= render "form", a: 1 %> <%= render 'menu' %>`,
      `${V}/base/_menu.html.erb`,
      `${V}/posts/_form.html.slim`,
    ],
    [`<%= render @posts %>`, `${V}/posts/_post.html.erb`],
    [`<%= render :partial => "post",\n :collection => @all %>`, `${V}/posts/_post.html.erb`],
    [`<%= render layout: "shared/bar" do %><% end %>`, `${V}/shared/_bar.html.erb`],
    [`<%= render "bar" %>`, "bar: no-such-file"],
    [`<%= render "a/#{b}" %>`, `"a/#{b}": computed`],
    [`<%# render "form" %> We render "form" <% # render "form" %>`],
  ]);
  cases(`${V}/posts/show.html.haml`, app, [
    [
      `%p We render "post"\n-# old\n  = render "post"\n.a= render "form"`,
      `${V}/posts/_form.html.slim`,
    ],
  ]);
  cases(`${V}/posts/show.json.jbuilder`, app, [
    [`json.partial! "posts/post"`, `${V}/posts/_post.html.erb`],
  ]);
  cases("config/routes.rb", app, [
    [
      "namespace :admin do\n  resources :users\nend\nresource :profile",
      "app/controllers/admin/users_controller.rb",
      "app/controllers/profiles_controller.rb",
    ],
    [
      `resources :a, controller: "posts"\ndraw :api`,
      "app/controllers/posts_controller.rb",
      "config/routes/api.rb",
    ],
    [
      `scope module: :admin do\n  get "/u" => "users#index"\nend\nroot "users#index"`,
      "app/controllers/admin/users_controller.rb",
      "users: no-such-file",
    ],
  ]);
  cases("app/models/post.rb", app, [
    [
      `class Post\n has_many :categories\n belongs_to :author, class_name: "User"\nend`,
      "app/models/category.rb",
      "app/models/user.rb",
    ],
    [
      "class Post\n belongs_to :user, polymorphic: true\n has_one :post\n has_one :cover\nend",
      "cover: no-such-file",
    ],
  ]);
});

describe("Go", () => {
  const app = {
    "go.mod": "module a",
    "web/ui/base.tmpl": `{{define "base"}}{{template "nav" .}}{{template "main" .}}{{end}}`,
    "web/ui/nav.tmpl": `{{define "nav"}}{{end}}`,
    "web/ui/pages/a.html": `{{define "main"}}{{/* {{template "nav"}} */}}{{end}}`,
    "web/ui/pages/b.html": `{{define "main"}}{{end}}`,
    "web/ui/_draft.txt": "",
  };
  const PAGES = ["web/ui/pages/a.html", "web/ui/pages/b.html"];
  const main = (body: string) => `package web\nfunc f() {\n${body}\n}`;

  cases("web/main.go", app, [
    [
      main(`template.ParseFiles("web/ui/nav.tmpl", filepath.Join("ui", "base.tmpl"))`),
      "web/ui/base.tmpl",
      "web/ui/nav.tmpl",
    ],
    [main(`template.ParseFS(files, "ui/pages/*.html")`), ...PAGES],
    [main(`t.ExecuteTemplate(w, "base", nil)\n// template.ParseGlob("ui/*")`), "web/ui/base.tmpl"],
    [main(`t.ExecuteTemplate(w, "a.html", nil)`), "a.html: no-such-file"],
    [main(`template.ParseGlob("no/*")`), "no/*: no-such-file"],
    [
      "package web\n//go:embed ui\nvar files embed.FS",
      "web/ui/base.tmpl",
      "web/ui/nav.tmpl",
      ...PAGES,
    ],
  ]);
  cases("web/ui/base.tmpl", app, [[app["web/ui/base.tmpl"], "web/ui/nav.tmpl", "main: ambiguous"]]);
  cases(PAGES[0], app, [[app[PAGES[0]], "web/ui/base.tmpl"]]);

  test("a parsed file is executed by its base name", async () => {
    const load = main(`template.ParseGlob("ui/pages/*")`);
    const show = main(`t.ExecuteTemplate(w, "b.html", nil)`);
    const files = { ...app, "web/load.go": load, "web/show.go": show };
    expect(await targetsOf("web/show.go", files)).toEqual([PAGES[1]]);
  });
});

describe("Laravel", () => {
  const V = "resources/views";
  const [LIST, ROW] = [`${V}/books/list.blade.php`, `${V}/books/row.blade.php`];
  const app = {
    ...empty(`${LIST} ${ROW} ${V}/components/forms/input.blade.php app/View/Components/AlertBox.php
      app/Livewire/ShowBooks.php config/app.php resources/js/app.js`),
    "app/Http/Controllers/BookController.php":
      "<?php namespace App\\Http\\Controllers; class BookController {}",
  };

  cases("routes/web.php", app, [
    ["<?php view('books.list'); View::make('books/row');", LIST, ROW],
    ["<?php Route::view('/books', 'books.list');", LIST],
    ["<?php View::first(['no', 'books.row', 'books.list']);", ROW],
    [
      "<?php view('list'); view($name); view('mail::button');",
      "list: no-such-file",
      "$name: computed",
    ],
    ["<?php // view('books.list')\n$a = \"view('books.row')\";"],
    [
      "<?php Route::get('/', 'BookController@index'); config('app.name');",
      "app/Http/Controllers/BookController.php",
      "config/app.php",
    ],
  ]);
  cases(`${V}/page.blade.php`, app, [
    ["@extends('books.list') It's @includeWhen($a->b(1, 2), 'books.row')", LIST, ROW],
    ["@each('books.row', $books, 'book', 'books.list') @includeIf('no')", LIST, ROW],
    [
      "<x-forms.input /><x-alert-box><x-slot:title>",
      "app/View/Components/AlertBox.php",
      `${V}/components/forms/input.blade.php`,
    ],
    [
      "<livewire:show-books /> @vite(['resources/js/app.js'])",
      "app/Livewire/ShowBooks.php",
      "resources/js/app.js",
    ],
    ["{{-- @include('books.row') --}} @@include('books.row')"],
  ]);
});

test.each([
  [
    "a.html",
    "{% block a %}\n{% macro b(x) %}\n{% endmacro %}{% endblock %}",
    ["1 module a (private)", "2 macro b"],
  ],
  [
    "a.tmpl",
    `{{define "a"}}{{if .X}}\n{{end}}{{block "b" .}}{{end}}{{end}}`,
    ["1 macro a", "2 module b (private)"],
  ],
  [
    "a.blade.php",
    "@section('title', 'x')\n@section('body')\n@endsection",
    ["2 module body (private)"],
  ],
])("the blocks of %s are its outline", async (path, text, outline) => {
  expect(await outlineOf(path, text)).toEqual(outline);
});

describe("Phoenix", () => {
  const files = empty(`web/page/home.html.heex web/page/notes.md web/cart.html.heex
    web/templates/admin/cart/show.html.eex web/templates/cart/show.html.eex`);
  const web = { ...files, "web/web.ex": "defmodule Web do\nend" };
  cases("web/cart.ex", web, [
    ['embed_templates "page/*"', "web/page/home.html.heex"],
    ['embed_templates "*.html", root: "page"', "web/page/home.html.heex"],
    ['embed_templates "gone/*"', "./gone/*: no-such-file"],
    ['# embed_templates "page/*"'],
    ["use Web, :live_view", "web/cart.html.heex", "web/web.ex"],
    ["use Web, :live_view\ndef render(a), do: a", "web/web.ex"],
  ]);
  cases("web/views/admin/cart_view.ex", web, [
    ["use Web, :view", "web/templates/admin/cart/show.html.eex", "web/web.ex"],
  ]);
});

describe("an application's own helper", () => {
  cases("shop/mail.py", empty("shop/templates/mail/paid.html notes/paid.html"), [
    ['self.tmpl("mail/paid.html", order=order)', "shop/templates/mail/paid.html"],
    ['render_mail(user, "mail/paid.html")', "shop/templates/mail/paid.html"],
    ['render_mail("paid.html"); open("mail/paid.html")'],
  ]);
  const pages = {
    ...empty("ui/pages/home.tmpl ui/pages/cart.html docs/help.html"),
    "ui/files.go": "package ui\n//go:embed pages\nvar Files embed.FS",
  };
  cases("web/home.go", pages, [
    [
      'package web\nfunc a() { app.render(w, r, http.StatusOK, "home.tmpl", data) }',
      "ui/pages/home.tmpl",
    ],
    ['package web\nfunc a() { view.Render("cart") }', "ui/pages/cart.html"],
    ['package web\nfunc a() { view.Render("help"); log("cart") }'],
  ]);
  cases(
    "app/models/post.rb",
    empty(
      "config/routes.rb config/application.rb app/controllers/a.rb app/views/posts/_row.html.erb",
    ),
    [['broadcast_append_to "all", partial: "posts/row"', "app/views/posts/_row.html.erb"]],
  );
  cases("templates/a.html", { "settings.py": 'INSTALLED_APPS = ["compressor"]' }, [
    ["{% load compress gone %}", "gone: unknown-package"],
  ]);
});
