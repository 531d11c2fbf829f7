type Point = [number, number];
type InputChange = Event & { target: HTMLInputElement };
type Child = Node | string | false | null | undefined;
// biome-ignore lint/suspicious/noExplicitAny: each listener knows its own event
type Attributes = Record<string, string | number | boolean | undefined | ((event: any) => void)>;
