/** The build turns a style sheet, with its imports, into minified text. */
declare module "*.css" {
  const text: string;
  export default text;
}

/** The same for a script. */
declare module "*?script" {
  const text: string;
  export default text;
}
