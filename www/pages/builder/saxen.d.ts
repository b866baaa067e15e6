declare module "saxen" {
  type Decode = (text: string) => string;
  export class Parser {
    on(
      hook: "openTag",
      use: (name: string, attributes: () => Record<string, string>, decode: Decode) => void,
    ): void;
    on(hook: "closeTag" | "cdata", use: (text: string) => void): void;
    on(hook: "text", use: (text: string, decode: Decode) => void): void;
    parse(xml: string): void;
  }
}
