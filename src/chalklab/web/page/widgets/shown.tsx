// Any widget, by its id.

import { Component, type VNode } from "preact";
import { useWidget } from "../mirror";
import type { Widget } from "../records";
import { ButtonView, ChoiceView, SliderView, TextBoxView, ToggleView } from "./controls";
import { FilePickerView } from "./dialogs";
import { CardView } from "./gallery";
import { GroupView } from "./groups";
import { MenuView } from "./menu";
import { PlotView } from "./plot";
import * as readings from "./readings";
import { StageView } from "./stage";

/** One that is `inline` is in a row or a bar. One that is `named` has its label elsewhere. */
interface Placing {
  inline?: boolean;
  named?: boolean;
}

export type View<W> = (props: { widget: W } & Placing) => VNode | null;

type Views = { [Kind in Widget["kind"]]: View<Extract<Widget, { kind: Kind }>> };

// A function, since the views import this file in their turn.
const views = (): Views => ({
  Group: GroupView,
  Text: readings.TextView,
  Button: ButtonView,
  Toggle: ToggleView,
  Choice: ChoiceView,
  Menu: MenuView,
  Slider: SliderView,
  TextBox: TextBoxView,
  Reading: readings.ReadingView,
  Bars: readings.BarsView,
  Equation: readings.EquationView,
  Table: readings.TableView,
  Plot: PlotView,
  KeyHelp: readings.KeyHelpView,
  Card: CardView,
  QrCode: readings.QrCodeView,
  Stage: StageView,
  FilePicker: FilePickerView,
});

function Current({ id, ...placing }: { id: string } & Placing) {
  const widget = useWidget(id);
  if (!widget) return null;
  const Chosen = views()[widget.kind] as View<Widget>;
  return <Chosen widget={widget} {...placing} />;
}

/** It follows its own widget, and need not be drawn again for its parent's sake. */
export class Shown extends Component<{ id: string } & Placing> {
  shouldComponentUpdate(next: { id: string }) {
    return next.id !== this.props.id;
  }

  render() {
    return <Current {...this.props} />;
  }
}

export function All({ ids, inline }: { ids: string[]; inline?: boolean }) {
  return (
    <>
      {ids.map((id) => (
        <Shown key={id} id={id} inline={inline} />
      ))}
    </>
  );
}
