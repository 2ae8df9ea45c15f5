// The JSON API's reference, drawn from its OpenAPI description.

import { useAnswer } from "../answers.js";
import { get } from "../client.js";
import { Answer, Fold } from "../parts/controls.js";
import { html, useTitle } from "../ui.js";

/** Text whose `spans` are code. */
const prose = (text = "") => text.split("`").map((part, at) => (at % 2 ? html`<code>${part}</code>` : part));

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

function Fields({ properties = {}, required = [], schemas }) {
  return html`<dl class="fields">${Object.entries(properties).map(([name, schema]) => {
    const inner = heldBy(schema);
    const facts = [
      typeOf(schema),
      "minimum" in schema && "maximum" in schema && `${schema.minimum} to ${schema.maximum}`,
      !required.includes(name) && ("default" in schema ? `default ${JSON.stringify(schema.default)}` : "optional"),
    ];
    return html`
      <div><dt><code>${name}</code></dt>
        <dd><span class="muted">${facts.filter(Boolean).join(", ")}</span><p>${prose(schema.description)}</p>
          ${inner && html`<${Fold} summary=${`Fields of ${inner}`}><${Fields} ...${schemas[inner]} schemas=${schemas} /><//>`}</dd></div>`;
  })}</dl>`;
}

function Body({ title, content, schemas }) {
  if (!content) return null;
  const [[type, { schema }]] = Object.entries(content);
  const inner = heldBy(schema);
  return html`<h3>${title} <span class="muted">${inner ? typeOf(schema) : type}</span></h3>${inner && html`<${Fields} ...${schemas[inner]} schemas=${schemas} />`}`;
}

function Operation({ path, method, description, parameters, requestBody, responses, schemas }) {
  const query = parameters && {
    properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
    required: parameters.filter(({ required }) => required).map(({ name }) => name),
  };
  return html`
    <${Fold} class="operation" summary=${html`<code><b>${method.toUpperCase()}</b> ${path}</code><span>${prose(description)}</span>`}>
      ${query && html`<h3>Query</h3><${Fields} ...${query} schemas=${schemas} />`}
      <${Body} title="Request" content=${requestBody?.content} schemas=${schemas} />
      <${Body} title="Answer" content=${responses[200].content} schemas=${schemas} />
    <//>`;
}

function reference({ paths, components }) {
  const operations = Object.entries(paths).flatMap(([path, methods]) => Object.entries(methods).map(([method, rest]) => ({ path, method, ...rest })));
  return [...Map.groupBy(operations, ({ tags }) => tags[0])].map(([tag, group]) => html`
    <section class="part"><h2>${tag}</h2>${group.map((operation) => html`<${Operation} ...${operation} schemas=${components.schemas} />`)}</section>`);
}

export function ApiView() {
  useTitle("API");
  const example = `curl ${location.origin}/api/find \\\n  -H 'Content-Type: application/json' \\\n  -d '{"text": "vanilla and smoke", "top": 5}'`;
  return html`
    <header class="heading"><h1>The JSON API</h1>
      <p class="lede">For your own programs on this machine. <a href="/openapi.json">OpenAPI description</a></p></header>
    <pre tabindex="0">${example}</pre>
    <p class="hint">${prose("These routes store nothing, and never read your notebook. A refusal has a 4xx status, and says why in `detail`. Unknown fields are refused.")}</p>
    <${Answer} of=${useAnswer(() => get("/openapi.json"), [])} waiting="Reading the description…">${reference}<//>`;
}
