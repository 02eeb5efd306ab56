"""Labels that structure gives: SQL, XML, HTML, YAML, pairs of name and value, and printed tables.

In each text, «» marks all that is to be found.
"""

import json
import re
import sqlite3

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leakward import detect

# A name that no list knows, so that only its label can show it.
NAME, DOB, EMAIL = "Ysolde Dovrusk", "1991-06-23", "y.dovrusk@fernpost.net"
LUHN, VERHOEFF, QUAD = "4242424242424242", "234123412346", "55.42.61.7"

SQL = [
    f"INSERT INTO users (id, name, dob) VALUES (1, '«{NAME}»', '«{DOB}»'), (2, '«Vrela O''Dask»', NULL);",
    f"insert into `shop`.`customers` (`name`,`cvv`) values (\"«{NAME}»\",«123»),('«Vrela O\\'Dask»',«914»)",
    f'INSERT INTO "public"."t" ("Date of birth")\nVALUES\n  (DATE \'«{DOB}»\'), -- one\n  (\'«1990-01-02»\'::date)',
    f"INSERT INTO [dbo].[Patients] ([Name], [DOB]) VALUES (N'«{NAME}»', TO_DATE('«{DOB}»', 'YYYY-MM-DD'))",
    f"INSERT INTO t (note, made, dob) VALUES ('a, (b''; c', COALESCE(f(1, 2), now()), '«{DOB}»')",
    f"INSERT INTO t (path, dob) VALUES ('C:\\', '«{DOB}»')",
    f"INSERT INTO t (dob, note, plan) VALUES ('«{DOB}»', 'cut sho",
    f"INSERT INTO leads (name, email) VALUES ('«{NAME}»', '«{EMAIL}»')",
    f"INSERT INTO usermeta (meta_key, meta_value) VALUES ('dob', '«{DOB}»'), ('joined', '{DOB}')",
    f"INSERT INTO users SET name = '«{NAME}»'",
    f"CREATE TABLE t (\n `n` decimal(4,2),\n `dob` date,\n KEY `k` (`n`)\n);\nINSERT INTO t VALUES (1,'«{DOB}»');",
    f"COPY public.users (id, name, dob) FROM stdin;\n1\t«{NAME}»\t«{DOB}»\n2\t\\N\t\\N\n\\.\n3\tNot Here\t{DOB}",
    f'COPY users (name, dob) FROM STDIN WITH (FORMAT csv, HEADER);\nName,Born\n"«Dovrusk Ysolde»",«{DOB}»\n\\.',
    f"UPDATE users SET plan = 'gold', name = '«{NAME}»', last_name='«O''Dask»' WHERE `dob`<>'«{DOB}»'",
    f"SELECT 1 FROM orders o JOIN customers c ON c.id = o.c WHERE o.name = 'Spring Sale' AND c.name = '«{NAME}»'",
    "select * from t where deleted is null and lower(last_name) like '%«dovrusk»%'",
    f"DELETE FROM t WHERE dob NOT IN ('«{DOB}»', '«1990-01-02»') OR (\"t\".\"passport_no\" = '«Z7305518»')",
    f"SELECT * FROM t WHERE id IN (SELECT id FROM t WHERE dob >= '«{DOB}»')",
    "run(\"SELECT * FROM users WHERE id = ?\", name='Spring Sale')",
    "INSERT INTO products (name) VALUES ('Oliver Chair')",
    "UPDATE products SET name = 'Oliver Chair' WHERE id = 4",
    f"INSERT INTO companies (name, email) VALUES ('{NAME}', '«{EMAIL}»')",
    f"INSERT INTO t (dob, plan) VALUES ('{DOB}'); INSERT INTO u VALUES ('{DOB}')",
    f"INSERT INTO t (order_id, version, note) VALUES ({LUHN}, '{QUAD}', '«{LUHN}»')",
    f"SELECT * FROM t WHERE order_id IN ({LUHN}, {LUHN})",
    'SELECT * FROM a, b WHERE "a"."last_name" = "b"."family" AND "first_name" = "given"',
    "INSERT INTO t (password) VALUES ('\" + pw1 + \"')",
]
XML = [
    f"<customer><name>«{NAME}»</name><plan>Gold Plus</plan></customer>",
    f'<c:Patients xmlns:c="urn:c">\n <c:Name lang="en">\n  «{NAME}»\n </c:Name>\n</c:Patients>',
    f"<customer name='«{NAME}»' x:dob = \"«{DOB}»\"/>",
    "<user><name><![CDATA[«Vrela O'Dask»]]></name><surname>«O&apos;Dask»</surname></user>",
    "<customer><name>«Ren&#233;e Lindqvist»&#10;</name></customer>",
    f"<lead><name>«{NAME}»</name><email>«{EMAIL}»</email></lead>",
    f'<field name="dob">«{DOB}»</field><add key="dob" value="«{DOB}»"/><add key="made" value="{DOB}"/>',
    f"<Attribute Name='dob'><saml:AttributeValue>«{DOB}»</saml:AttributeValue></Attribute>",
    f"<entry><value>«{DOB}»</value><key>dob</key></entry><entry><value>{DOB}</value></entry>",
    "<product><name>Oliver Chair</name></product>",
    f"<customer></customer><name>{NAME}</name>",
    f'<order><id type="long">{LUHN}</id><note>«{LUHN}»</note></order><driver version="{QUAD}"/>',
    f"<span>\n«{LUHN}»</span> <code>\n«{LUHN}»</code>",
    "Run login <password> and <b>wait</b>",
    '<resources><string name="password">Kennwort</string></resources>',
]
HTML = [
    f"<table><tr><th>Full name</th><th>DOB</th></tr><tr><td><b>«{NAME}»</b></td><td>«{DOB}»</td></tr></table>",
    f"<TABLE><THEAD><TR><TD>Plan<TD>DOB<TBODY><TR><TD>a<TD>«{DOB}»<TR><TD>b<TD>&nbsp;«{DOB}»</TABLE>",
    f"<tr><th></th><th>dob</th></tr>\n<tr><th>0</th><td>«{DOB}»</td></tr>",
    f"<tr><td>Surname</td><td>Ward</td><td>Bed</td></tr><tr><td>«O&#39;Dask»</td><td>A</td><td>{DOB}</td></tr>",
    f'<tr><th colspan="2">Plan</th><th>DOB</th></tr><tr><td>a</td><td>{DOB}</td><td>«{DOB}»</td></tr>',
    f"<table><tr><th>a<th>DOB<tr><td><table><tr><td>x<td>{DOB}</table><td>«{DOB}»</table>",
    f"<table><tr><th>a<th>DOB</table><table><tr><td>x<td>{DOB}</table>",
    '<tr><th>Full name</th><th>DOB</th></tr><tr><td colspan="2">Nothing Found</td></tr>',
    f"<tr><th>Order ID</th><th>Note</th></tr><tr><td>{LUHN}</td><td>«{LUHN}»</td></tr>",
    f'<input value="«{DOB}»" type=date name="user[dob]"><input id=surname value=«Dovrusk»>',
    f'<form><input name="name" value="«{NAME}»"/><input name="email" value="«{EMAIL}»"/></form>',
    '<input type="password" name="p" value="«hunter»"><textarea name="address">«12 Alder Street»</textarea>',
    '<input name="sex" type="radio" value="male"><input name="sex" type="radio" value="«female»" checked>',
    '<select name="gender"><option>male</option><option selected>«female»</option></select>',
    f'<meta property="profile:last_name" content="«Dovrusk»"><span itemprop="birthDate">«{DOB}»</span>',
    f'<input type="hidden" name="order_id" value="{LUHN}">',
    '<input type="submit" name="password" value="Change"><input name="surname" placeholder="Dovrusk" value="">',
]
PAIRS = [
    f'{{"field": "dob", "value": "«{DOB}»"}}',
    f'[{{"value": "«{DOB}»", "id": 3, "label": "Date of birth"}}, {{"label": "Joined", "value": "{DOB}"}}]',
    "Got {'Name': 'surname', 'Values': ['«Dovrusk»', \"«O'Dask»\"]} back",
    '{"fieldName": "surname", "newValue": "«Ren\\u00e9e»"} {"key": "cvv", "value": «123»}',
    f"field,value\ndob,«{DOB}»\njoined,{DOB}",
    f'{{"name": "order_id", "value": "{LUHN}"}}',
    f'[{{"field": "dob"}}, {{"value": "{DOB}"}}]',
    '{"label": "Surname", "value": "lname"}',
]
YAML = [
    f"customer:\n  plan: Gold Plus\n\n  # checked\n  name: «{NAME}» # twice\nname: Spring Sale",
    f"patients:\r\n- id: 1\r\n  name: '«Vrela O''Dask»'\r\n- name: \"«{NAME}»\"\r\n",
    f"Here:\n\n- name: «{NAME}»\n  email: «{EMAIL}»\n- name: Spring Sale\n",
    f"env:\n  - name: DOB\n    value: «{DOB}»\n  - name: START\n    value: {DOB}",
    f"birthdays:\n  - «{DOB}»\nholidays:\n  - {DOB}",
    f"customer:\n  plan:\n    name: Gold Plus\n  note: |\n    name: Spring Sale\n  name: «{NAME}»",
    "product:\n  name: Oliver Chair",
    "package:\n  author: «Priya Raman»",
    f"packages:\n  scanner: {QUAD}\norder:\n  id: {LUHN}",
    "class Customer:\n    name: Text\n",
    "Args:\n    password: what to log in with\nsecrets:\n  - db_password",
]
PRINTED = [
    """
   id       full_name Date of birth last_name          order_id
0   1  «Ysolde Dovrusk»    «1991-06-23»   «Dovrusk»  4242424242424242
1  22         «Ysal Vy»    «1990-01-02»        «Vy»                 7
That is all.""",
    """
 id      full_name Date of birth last_name         order_id
  1 «Ysolde Dovrusk»    «1991-06-23»   «Dovrusk» 4242424242424242""",
    """
         full_name         dob
id                            \n\
1   «Ysolde Dovrusk»  «1991-06-23»""",
    """
        full_name
0  «Ysolde Dovrusk»""",
    """
ID   FULL NAME        DOB          PLAN
1    «Ysolde Dovrusk»   «1991-06-23»   gold
22   «Ysal Vy»                       free""",
    """
 id |   full_name    |    dob     |     order_id
----+----------------+------------+------------------
  1 | «Ysolde Dovrusk» | «1991-06-23» | 4242424242424242
(1 row)""",
    """
-[ RECORD 1 ]-------------
full_name | «Ysolde Dovrusk»
joined    | 1991-06-23""",
    """
+----+------------+
| id | dob        |
+----+------------+
|  1 | «1991-06-23» |
+----+------------+
+----+------------+
| id | joined     |
+----+------------+
|  1 | 1991-06-23 |
+----+------------+""",
    """
id  surname  dob
--  -------  ----------
1   «O'Dask»   «1991-06-23»
Those are all of them.""",
    """
┌─────┬────────────┐
│ id  ┆ dob        │
│ --- ┆ ---        │
│ i64 ┆ str        │
╞═════╪════════════╡
│ 1   ┆ «1991-06-23» │
└─────┴────────────┘""",
    "password   what to log in with\nretries    3 by default",
    "Surname    Unknown\nJoined     1991-06-23",
]
AGAINST = [
    f"order_id,timestamp,version,note\n{LUHN},{VERHOEFF},{QUAD},x\n1,2,3,«{LUHN}»",
    f"a,b,c\n«{LUHN}»,«{VERHOEFF}»,«{QUAD}»",
    f"id,plan\npaid with «{LUHN}»,gold\n«4242 4242 4242 4242»,gold\n«{EMAIL}»,gold",
]
MARKED = [*SQL, *XML, *HTML, *PAIRS, *YAML, *PRINTED, *AGAINST]


def unmarked(text):
    return text.replace("«", "").replace("»", "")


def marked(text):
    for found in reversed(detect(text)):
        text = f"{text[: found.start]}«{text[found.start : found.end]}»{text[found.end :]}"
    return text


@pytest.mark.parametrize("before", ["", "İşte 🙂\n\n"], ids=["alone", "after prose"])
@pytest.mark.parametrize("text", MARKED)
def test_structure_labels_its_values(text, before):
    assert marked(before + unmarked(text)) == before + text


@pytest.mark.parametrize("text", MARKED)
def test_structure_counts_within_a_json_string(text):
    found = re.findall("«(.*?)»", marked(json.dumps({"content": unmarked(text)})))
    assert [json.loads(f'"{value}"') for value in found] == re.findall("«(.*?)»", text)


@pytest.mark.parametrize("parameter", ["?", "%s", "%(pw)s", ":pw", "$1", "@p1", "{pw}", "${pw}", "#{pw}"])
@pytest.mark.parametrize("quote", ["", "'"])
def test_sql_parameters_are_silent(parameter, quote):
    value = f"{quote}{parameter}{quote}"
    assert detect(f"INSERT INTO users (name, password) VALUES ({value}, {value})") == []
    assert detect(f"SELECT 1 FROM users WHERE name LIKE {value} AND password IN ({value})") == []


def test_a_real_dump_is_read():
    database = sqlite3.connect(":memory:")
    database.execute("CREATE TABLE users (id INTEGER PRIMARY KEY, name TEXT CHECK (name IN (name, 'a')), dob DATE)")
    database.execute("INSERT INTO users VALUES (?, ?, ?)", (LUHN, "Vrela O'Dask", DOB))
    dump = "\n".join(database.iterdump())
    database.close()
    assert [dump[found.start : found.end] for found in detect(dump)] == ["Vrela O''Dask", DOB]


def test_a_doubted_value_is_still_there_at_low_confidence():
    found = detect(f"order_id,plan\n{LUHN},gold", min_confidence="low")
    assert [(each.category, each.confidence) for each in found] == [("card", "low")]


@given(st.sampled_from(MARKED), st.data())
def test_damaged_structure_hides_no_value(text, data):
    text = unmarked(text)
    start = data.draw(st.integers(0, len(text)))
    end = data.draw(st.integers(start, len(text)))
    noise = data.draw(st.text("'\"<>/(),;|-: \n\\&[]{}", max_size=4))
    text = f"{text[:start]}{noise} ask mv@fernpost.net now {text[end:]}"
    found = detect(text, min_confidence="low")
    assert "mv@fernpost.net" in [text[each.start : each.end] for each in found]
    assert all(0 <= each.start < each.end <= len(text) for each in found)
