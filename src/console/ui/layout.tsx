import { type ReactNode, useEffect, useRef } from "react";
import { Link, useLocation } from "wouter";
import { setTitle } from "./title.js";

interface Titled {
  readonly title: string;
  readonly about?: ReactNode;
  readonly actions?: ReactNode;
  readonly children?: ReactNode;
}

export function Page({ title, about, actions, children }: Titled): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    setTitle({ page: title });
    // No page loads, so the keyboard and a screen reader have to be brought here.
    heading.current?.focus();
  }, [title]);
  return (
    <>
      <header className="heading">
        <div>
          <h1 ref={heading} tabIndex={-1}>
            {title}
          </h1>
          {about && <p className="muted">{about}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </header>
      {children}
    </>
  );
}

export function Card({ title, about, actions, children }: Titled): ReactNode {
  return (
    <section className="card">
      <div className="heading">
        <div>
          <h2>{title}</h2>
          {about && <p className="muted">{about}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

export function Empty({ title, children }: Titled): ReactNode {
  return (
    <div className="empty">
      <strong>{title}</strong>
      <p>{children}</p>
    </div>
  );
}

/** Each tab has an address of its own, so that it can be linked to and gone back to. */
export function Tabs({ tabs }: { tabs: readonly [href: string, label: string][] }): ReactNode {
  const [location] = useLocation();
  const current = tabs.findLast(([href]) => location.startsWith(href))?.[0];
  return (
    <nav className="tabs" aria-label="Views">
      {tabs.map(([href, label]) => (
        <Link key={href} href={href} aria-current={href === current ? "page" : undefined}>
          {label}
        </Link>
      ))}
    </nav>
  );
}

/** Leaves out a fact that has no value. */
export function Facts({ facts }: { facts: readonly [string, ReactNode][] }): ReactNode {
  return (
    <dl className="facts">
      {facts
        .filter(([, value]) => Boolean(value) || value === 0)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
