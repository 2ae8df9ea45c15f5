// The JSON API's reference, drawn from its OpenAPI description.

import { get } from "../client.js";
import { fill, h, problem, section } from "../dom.js";

/** Text whose `spans` are code. */
const prose = (text = "") => text.split("`").map((part, at) => (at % 2 ? h("code", part) : part));

const nameOf = (schema) => schema.$ref.split("/").at(-1);

function typeOf(schema) {
  if (schema.$ref) return nameOf(schema);
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" | ");
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  if (schema.items) return `[${typeOf(schema.items)}]`;
  return schema.additionalProperties?.constructor === Object ? `{name: ${typeOf(schema.additionalProperties)}}` : schema.type;
}

/** The named schema that a type holds, however deep. */
function heldBy(schema) {
  if (schema?.$ref) return nameOf(schema);
  return schema && [schema.items, schema.additionalProperties, ...(schema.anyOf ?? [])].map(heldBy).find(Boolean);
}

function fields({ properties, required = [] }, schemas) {
  return h("dl.fields", Object.entries(properties).map(([name, schema]) => {
    const inner = heldBy(schema);
    const facts = [
      typeOf(schema),
      "minimum" in schema && "maximum" in schema && `${schema.minimum} to ${schema.maximum}`,
      !required.includes(name) && ("default" in schema ? `default ${JSON.stringify(schema.default)}` : "optional"),
    ];
    return h("div", h("dt", h("code", name)),
      h("dd", h("span.muted", facts.filter(Boolean).join(", ")), h("p", prose(schema.description)),
        inner && h("details", h("summary", `Fields of ${inner}`), fields(schemas[inner], schemas))));
  }));
}

function body(title, content, schemas) {
  if (!content) return null;
  const [[type, { schema }]] = Object.entries(content);
  const inner = heldBy(schema);
  return [h("h3", title, h("span.muted", ` ${inner ? typeOf(schema) : type}`)), inner && fields(schemas[inner], schemas)];
}

function operation({ path, method, description, parameters, requestBody, responses }, schemas) {
  const query = parameters && {
    properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
    required: parameters.filter((one) => one.required).map((one) => one.name),
  };
  return h("details.operation",
    h("summary", h("code", h("b", method.toUpperCase()), ` ${path}`), h("span", prose(description))),
    query && [h("h3", "Query"), fields(query, schemas)],
    body("Request", requestBody?.content, schemas),
    body("Answer", responses[200].content, schemas));
}

export function apiView(root) {
  const reference = h("div");
  document.title = "API · attar";
  root.append(
    h("header.heading", h("h1", "The JSON API"),
      h("p.lede", "Everything on this page, for your own programs on this machine. ", h("a", { href: "/openapi.json" }, "OpenAPI description"))),
    h("pre", { tabindex: 0 }, `curl ${location.origin}/api/find \\\n  -H 'Content-Type: application/json' \\\n  -d '{"text": "vanilla and smoke", "top": 5}'`),
    h("p.hint", prose("A refusal has a 4xx status, and says why in `detail`. Unknown fields are refused.")),
    reference);
  get("/openapi.json").then(({ paths, components }) => {
    const all = Object.entries(paths).flatMap(([path, methods]) => Object.entries(methods).map(([method, rest]) => ({ path, method, ...rest })));
    fill(reference, [...new Set(all.map(({ tags }) => tags[0]))].map((tag) =>
      section(tag, all.filter(({ tags }) => tags[0] === tag).map((one) => operation(one, components.schemas)))));
  }, (error) => fill(reference, problem(error)));
}
