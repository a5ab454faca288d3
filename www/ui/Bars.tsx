/** A row for each name, with a bar in proportion to its value. */
export function Bars(props: {
  names: string[];
  values: number[];
  colours: string[];
  format(value: number): string;
}) {
  const most = Math.max(...props.values) || 1;
  return (
    <dl class="bars">
      {props.names.map((name, at) => (
        <div key={at}>
          <dt>{name}</dt>
          <dd aria-hidden="true">
            <span style={{ width: `${(100 * props.values[at]) / most}%`, background: props.colours[at] }} />
          </dd>
          <dd>{props.format(props.values[at])}</dd>
        </div>
      ))}
    </dl>
  );
}
