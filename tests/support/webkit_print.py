"""Print the print page to a PDF with WebKitGTK, whose WebDriver has no command for that.

Run it under a display, with the page's address, the paper's name, its margin in mm and the file.
"""

import sys
from ctypes import CDLL, CFUNCTYPE, c_char_p, c_double, c_int, c_ssize_t, c_void_p

MILLIMETRES = 3  # GTK_UNIT_MM
WHEN_READY = b"""document.body?.dataset.fitted &&
  Promise.all([...document.images].map((each) => each.decode())).then(() => document.title = "ready")"""
webkit = CDLL("libwebkit2gtk-4.1.so.0")  # GTK's functions are found through it too


def call(name, *arguments, returns=c_void_p):
    function = webkit[name]
    function.restype = returns
    result = function(*arguments)
    return c_void_p(result) if returns is c_void_p else result


def print_page(url, paper, margin, file):
    call("gtk_init", None, None)
    window, view = call("gtk_window_new", 0), call("webkit_web_view_new")
    call("gtk_container_add", window, view)
    call("gtk_widget_show_all", window)
    call("webkit_web_view_load_uri", view, url.encode())
    while call("webkit_web_view_get_title", view, returns=c_char_p) != b"ready":
        call("webkit_web_view_evaluate_javascript", view, WHEN_READY, c_ssize_t(-1), *[None] * 5)
        call("g_usleep", 50_000)
        while call("g_main_context_iteration", None, 0, returns=c_int):
            pass

    settings, setup = call("gtk_print_settings_new"), call("gtk_page_setup_new")
    for key, value in {"printer": "Print to File", "output-uri": f"file://{file}"}.items():
        call("gtk_print_settings_set", settings, key.encode(), value.encode())
    call("gtk_page_setup_set_paper_size", setup, call("gtk_paper_size_new", paper.encode()))
    for side in ("top", "right", "bottom", "left"):
        call(f"gtk_page_setup_set_{side}_margin", setup, c_double(float(margin)), MILLIMETRES)
    operation = call("webkit_print_operation_new", view)
    call("webkit_print_operation_set_print_settings", operation, settings)
    call("webkit_print_operation_set_page_setup", operation, setup)
    finish = CFUNCTYPE(None)(lambda: call("gtk_main_quit", returns=None))
    call("g_signal_connect_data", operation, b"finished", finish, None, None, 0)
    call("webkit_print_operation_print", operation)
    call("gtk_main")


if __name__ == "__main__":
    print_page(*sys.argv[1:])
